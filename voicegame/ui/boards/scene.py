"""What a board needs to know to draw one frame, and where things lie on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pygame import FRect

from voicegame.match.pacing import Phase
from voicegame.match.verdict import Note, Verdict
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.motion import Motion

OPEN_CARD = FRect(theme.MARGIN, 74, 254, 350)
PILE_LABEL = FRect(theme.MARGIN, 432, 254, 38)
BOARD = FRect(300, 74, theme.STAGE.width - 300 - theme.MARGIN, 392)
BANNER = FRect(theme.MARGIN, 478, theme.STAGE.width - 2 * theme.MARGIN, 68)
SEATS = FRect(theme.MARGIN, 562, theme.STAGE.width - 2 * theme.MARGIN, 148)
PROMPT = BANNER.union(SEATS)
FLIP = 0.35
FLIGHT = 0.5


@dataclass(frozen=True)
class Scene:
    """`began` is when the phase did. `notes` are the calls judged so far in an open round.

    `verdict` is the last one, in the verdict phase and in the beat that follows it. `seats` says
    where won cards fly to. An `endless` pile, as in a drill, is not counted. `hints` are
    pictures of what the answer may be.
    """

    phase: Phase
    began: float
    motion: Motion
    verdict: Verdict | None = None
    notes: Sequence[Note] = ()
    seats: Mapping[str, FRect] = field(default_factory=dict)
    naming: bool = False
    pace: float = 1.0
    endless: bool = False
    hints: bool = True

    @property
    def card_is_up(self) -> bool:
        return self.phase in (Phase.SHOWING, Phase.OPEN)

    def progress(self, delay: float, seconds: float) -> float:
        return self.motion.progress(self.began + delay, seconds)
