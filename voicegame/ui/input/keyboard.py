"""Keys by their place on the keyboard, and what the user's layout prints on them.

A place is named for what an American keyboard has there, so "q" is the top left letter on all.
"""

import functools
import string

import pygame

PLACES = {
    **{getattr(pygame, f"KSCAN_{key.upper()}"): key for key in string.ascii_lowercase},
    **{getattr(pygame, f"KSCAN_{key}"): key for key in string.digits},
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_BACKSLASH: "\\",
    pygame.KSCAN_NONUSBACKSLASH: "<",
    pygame.KSCAN_SEMICOLON: ";",
    pygame.KSCAN_APOSTROPHE: "'",
    pygame.KSCAN_GRAVE: "`",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_SLASH: "/",
}
SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI
SCANCODES = 512
# Latin, Greek and Cyrillic. Keyboards for other scripts show the American letters too.
CHARACTERS = range(0x21, 0x530)


def key_name(event: pygame.Event) -> str:
    """A place, or the name of a key that types nothing. An on-screen key may have no place."""
    # The system's own shortcuts, such as Ctrl+V, go by the letter wherever it is a Latin one.
    shortcut = getattr(event, "mod", 0) & SHORTCUT and pygame.K_a <= event.key <= pygame.K_z
    if not shortcut and (place := PLACES.get(getattr(event, "scancode", 0))):
        return place
    return pygame.key.name(event.key, use_compat=False).lower().removeprefix("keypad ")


def label(button: str) -> str:
    """What to show for a key or a pad's button."""
    if len(button) != 1:
        return button.title()
    printed = _layout().get(button, button)
    return printed.upper() if len(printed.upper()) == 1 else printed  # ß has no capital on a key


def forget_layout() -> None:
    _layout.cache_clear()


@functools.cache
def _layout() -> dict[str, str]:
    # pygame cannot say which character a place has. But its tuple of held keys is ordered by
    # place and indexed by character, so one that holds its own positions tells the reverse.
    place_of = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]
    printed = {PLACES.get(place_of[code], ""): chr(code) for code in CHARACTERS}
    # The digits are on their keys everywhere, if only with Shift.
    return {
        place: key for place, key in printed.items() if key.isprintable() and not place.isdigit()
    }
