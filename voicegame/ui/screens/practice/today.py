"""Draws the day's words on the menu, the days in a row, and how much of the deck is known."""

from datetime import date

from pygame import FRect

from voicegame.games.wording import counted
from voicegame.session import today
from voicegame.session.practiser import Practiser
from voicegame.storage.history import History
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.widgets import Ui

DAYS_SHOWN = 7
_LONGEST_NAME = 16  # of a deck, before its line gets too small to read


def draw_today(ui: Ui, area: FRect, practiser: Practiser, start: Action) -> None:
    history, words = practiser.history, practiser.words
    is_done = history is not None and today.is_done(history, words)
    ui.canvas.box(area, theme.PANEL, 24)
    offer, standing = split_left(area.inflate(-48, -32), 500, 36)
    text, button = split_left(offer, -150)
    title, line = split_top(text, 64, 0)
    heading = "Done for today" if is_done else "Today"
    ui.canvas.text(heading, title, theme.TITLE + 4, align="left", bold=True)
    place = centred(button.center, button.width, 76)
    label = "More" if is_done else "Start"
    ui.button(place, label, start, primary=True, size=theme.LARGE, name="Today")
    if history:
        ui.canvas.paragraph(today.what_is_waiting(history, words), line, align="left")
        days, known = columns(standing, 2, 36)
        draw_days(ui, days, history)
        draw_known(ui, known, history, words, practiser.deck_title)


def draw_days(ui: Ui, area: FRect, history: History) -> None:
    """The days in a row, over a mark for each day of the last week."""
    heading, marks, letters = _three_rows(area)
    _draw_heading(ui, heading, "fire", f"{counted(history.days_in_a_row, 'day')} in a row")
    week = range(history.memory.today - DAYS_SHOWN + 1, history.memory.today + 1)
    places = zip(columns(marks, DAYS_SHOWN, 4), columns(letters, DAYS_SHOWN, 4), strict=True)
    for day, (mark, letter) in zip(week, places, strict=True):
        size = min(mark.size)
        ui.canvas.disc(mark.center, size / 2, theme.CREAM if day in history.days else theme.TABLE)
        if day in history.days:
            ui.icon("tick", mark.center, size * 0.7)
        ink = theme.GOLD if day == week[-1] else theme.MUTED
        ui.canvas.text(f"{date.fromordinal(day):%a}"[:2], letter, theme.SMALL, ink)


def draw_known(ui: Ui, area: FRect, history: History, words: list[str], deck: str) -> None:
    known = len(history.memory.known(words))
    met = len(words) - len(history.memory.new(words))
    heading, middle, note = _three_rows(area)
    _draw_heading(ui, heading, "book", f"{known} of {len(words)} known")
    bar = centred(middle.center, middle.width, 20)
    ui.canvas.bar(bar, met / len(words), theme.FADED, theme.TABLE)
    ui.canvas.bar(bar, known / len(words), theme.GOOD)
    if len(deck) > _LONGEST_NAME:
        deck = f"{deck[:_LONGEST_NAME].rstrip()}…"
    learning = f"{met - known} on the way in {deck}" if met > known else deck
    ui.canvas.text(learning, note, theme.SMALL, theme.MUTED, "left")


def _three_rows(area: FRect) -> list[FRect]:
    heading, rest = split_top(area, area.height * 0.4, 4)
    return [heading, *rows(rest, 2, 0)]


def _draw_heading(ui: Ui, area: FRect, icon: str, words: str) -> None:
    picture, rest = split_left(area, area.height * 0.8, 8)
    ui.icon(icon, picture.center, picture.width)
    ui.canvas.text(words, rest, area.height * 0.52, theme.GOLD, "left", bold=True)
