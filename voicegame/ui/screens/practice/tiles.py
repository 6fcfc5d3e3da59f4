"""Parts that several practice screens share."""

from pygame import FRect

from voicegame.session.practiser import Practiser
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import rows, split_left, split_top
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.widgets import Ui


def draw_player(ui: Ui, practiser: Practiser, area: FRect) -> None:
    picture, row = split_left(area, area.height)
    ui.sign(practiser.profile.sign, picture.center, picture.height)
    ui.choice(row, "Player", practiser.options, practiser.profile, practiser.choose)


def draw_panel(ui: Ui, area: FRect, title: str) -> FRect:
    """Draw a panel, and return the room under its title."""
    ui.canvas.box(area, theme.PANEL)
    inside = area.inflate(-40, -24)
    heading, rest = split_top(inside, 34, 6)
    ui.canvas.text(title, heading, theme.TEXT, align="left", bold=True)
    return rest if title else inside


def draw_tile(ui: Ui, place: FRect, icon: str, title: str, about: str, action: Action) -> None:
    """A button with a picture beside a title, and a line about it."""
    ui.canvas.box(place, theme.RAISED, 20, shadow=True)
    picture, words = split_left(place.inflate(-32, -28), place.height * 0.56, 14)
    ui.icon(icon, picture.center, picture.width)
    heading, line = rows(words, 2, 0)
    ui.canvas.text(title, heading, place.height * 0.28, align="left", bold=True)
    ui.canvas.text(about, line, place.height * 0.2, align="left")
    ui.spot(Spot(title, place, action), 20)


def draw_figure(ui: Ui, area: FRect, icon: str, label: str, value: str) -> None:
    """A row with a picture and a label on the left, and a value on the right."""
    ui.canvas.box(area, theme.PANEL)
    picture, rest = split_left(area.inflate(-36, 0), 40, 14)
    name, number = split_left(rest, rest.width * 0.46)
    ui.icon(icon, picture.center, 40)
    ui.canvas.text(label, name, theme.TEXT, align="left")
    ui.canvas.text(value, number, theme.LARGE, theme.GOLD, "right", bold=True)
