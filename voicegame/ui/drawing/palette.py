"""The seven card colours, spaced in lightness as well as hue so that colour blindness keeps them
apart. Each also has a symbol: see `pictures.colour_symbol`. The players' colours are paler, and
always go with a picture."""

from collections.abc import Sequence

from voicegame.match.roster import TEAMS, TOGETHER, Roster
from voicegame.match.seats import Seat
from voicegame.match.words import SIGNS
from voicegame.ui.drawing.theme import Colour

CARD_COLOURS: dict[str, Colour] = {
    "red": (200, 16, 31),
    "blue": (53, 128, 255),
    "green": (18, 179, 111),
    "yellow": (255, 242, 31),
    "orange": (245, 135, 0),
    "purple": (125, 26, 160),
    "pink": (255, 170, 230),
}
PLAYER_COLOURS: tuple[Colour, ...] = (
    (255, 138, 122),
    (112, 198, 255),
    (170, 228, 96),
    (196, 162, 255),
    (255, 182, 82),
    (84, 226, 200),
    (255, 172, 218),
    (255, 236, 120),
)
TEAM_COLOURS = dict(zip(TEAMS, (PLAYER_COLOURS[n] for n in (7, 1, 2, 6)), strict=True))
TEAM_PICTURES = dict(zip(TEAMS, ("☀️", "🌊", "🍀", "❤️"), strict=True))
DARK_INK: Colour = (20, 24, 28)
LIGHT_INK: Colour = (255, 255, 255)
_DARK_COLOURS = ("red", "purple")


def ink_on(colour_name: str) -> Colour:
    """The colour for text and symbols on a card colour."""
    return LIGHT_INK if colour_name in _DARK_COLOURS else DARK_INK


def player_colour(sign: str, table: Sequence[str] = ()) -> Colour:
    """Each offered sign has its own. A spare one takes a colour that no sign at the `table` has."""
    free = [n for n, each in enumerate(SIGNS) if each not in table]
    spares = dict(zip((each for each in table if each not in SIGNS), free, strict=False))
    return PLAYER_COLOURS[SIGNS.index(sign) if sign in SIGNS else spares.get(sign, 0)]


def seat_colour(seat: Seat, roster: Roster) -> Colour:
    """That of its team, where teams play against each other."""
    if len(roster.teams) > TOGETHER:
        return TEAM_COLOURS[seat.team]
    return player_colour(seat.sign, [each.sign for each in roster.seats])
