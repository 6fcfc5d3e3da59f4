"""The ways to play, each with what it comes to for this table."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode
from voicegame.match.seats import Seat
from voicegame.match.words import SIGNS
from voicegame.rules.actions import FEWEST_PLAYERS
from voicegame.rules.deck import Deck
from voicegame.storage.settings import Settings
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.widgets import Ui

Deal = tuple[str, tuple[Seat, ...], Settings, Deck]  # the first is the game's key
ICONS = {Mode.QUICK: "⚡", Mode.KIDS: "🧸", Mode.CLASSIC: "book"}
USUAL_TABLE = tuple(Seat(sign, sign) for sign in SIGNS[:4])


def draw_modes(
    ui: Ui, area: FRect, deal: Deal, chosen: Mode, choose: Callable[[Mode], object]
) -> None:
    for mode, place in zip(Mode, columns(area, len(Mode), 14), strict=True):
        is_chosen = mode is chosen
        ink, soft = (theme.INK, theme.SOFT_INK) if is_chosen else (theme.CREAM, theme.MUTED)
        ui.canvas.box(place, theme.CREAM if is_chosen else theme.PANEL, shadow=is_chosen)
        picture, words = split_left(place.inflate(-28, -12), 56)
        head, about = split_top(words, 42, 0)
        title, length = split_left(head, 124, 4)
        minutes, detail = _described(deal, mode)
        ui.icon(ICONS[mode], picture.center, 54)
        ui.canvas.text(mode.title(), title, theme.LARGE, ink, "left", bold=True)
        ui.canvas.text(f"about {minutes:g} min", length, theme.TEXT - 2, ink, "right")
        ui.canvas.text(detail, about, theme.SMALL, soft, "left")
        ui.spot(Spot(mode.title(), place, partial(choose, mode)))


@lru_cache(maxsize=len(Mode))
def _described(deal: Deal, mode: Mode) -> tuple[float, str]:
    key, seats, settings, deck = deal
    kind, seats = GAMES[key], seats if len(seats) >= FEWEST_PLAYERS else USUAL_TABLE
    game = kind.in_mode(kind.deal(seats, settings, deck, 0), mode)
    is_printed = mode is Mode.CLASSIC and game == kind.deal(seats, Settings(), deck, 0)
    minutes = max(1, round(kind.seconds(game, seats) / 30) / 2)
    return minutes, "The printed rules" if is_printed else kind.about_deal(game)
