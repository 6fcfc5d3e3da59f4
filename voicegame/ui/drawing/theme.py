"""Colours and type sizes. Lengths are in the logical units of a 1280 by 720 stage."""

from pygame import FRect

Colour = tuple[int, int, int] | tuple[int, int, int, int]

STAGE = FRect(0, 0, 1280, 720)
MARGIN = 24
GAP = 12
RADIUS = 16
HEADER = FRect(MARGIN, 14, STAGE.width - 2 * MARGIN, 56)
BODY = FRect(MARGIN, 84, STAGE.width - 2 * MARGIN, 536)
FOOTER = FRect(MARGIN, 636, STAGE.width - 2 * MARGIN, 64)

TABLE: Colour = (18, 84, 88)
PANEL: Colour = (11, 58, 64)
RAISED: Colour = (34, 116, 120)
SHADOW: Colour = (0, 20, 24, 80)
CREAM: Colour = (255, 248, 231)
INK: Colour = (38, 40, 52)
SOFT_INK: Colour = (98, 100, 112)
MUTED: Colour = (170, 212, 208)
FADED: Colour = (96, 148, 150)
GOLD: Colour = (255, 201, 60)
GOOD: Colour = (120, 224, 143)
BAD: Colour = (255, 138, 120)
ALARM: Colour = (176, 42, 42)

HUGE = 64
TITLE = 40
LARGE = 30
TEXT = 24
SMALL = 19
TINY = 15
