"""The two things that an open round can ask: who was it, and which answer do you choose."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from voicegame.games.wording import listed, shouted
from voicegame.match.match import Match
from voicegame.match.presses import CHOOSE_SECONDS, Choosers
from voicegame.match.question import Question
from voicegame.rules.game import Game
from voicegame.ui.boards.board import board_of
from voicegame.ui.boards.scene import PROMPT
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.screens.table.seat_strip import colour_of
from voicegame.ui.widgets import Ui

CHOICE_KEYS = "1234567890-"


def draw_question(ui: Ui, match: Match, question: Question, play_back: Action) -> None:
    ask = "Who was it?" if len(question.calls) == 1 else "A tie! Who called?"
    if match.verdict and question.word not in match.verdict.before.answers:
        ask = "That was wrong. Who was it?"
    how = (
        "One sign, or two for a tie."
        if question.places > len(question.calls)
        else "Shout their sign."
    )
    title = f"{shouted(question.word)} {ask} {how}"
    if question.disputed:
        title = f"{listed(question.disputed, 'or')}? Listen, and agree."
    left = (question.deadline - match.now) / (question.deadline - question.asked_at)
    head, body = _panel(ui, left)
    head, buttons = split_left(head, -372)
    ui.canvas.text(title, head, theme.TITLE - 4, theme.INK, "left", bold=True)
    again, nobody = columns(buttons, 2)
    ui.button(again, "Play back", play_back, key="r", size=theme.SMALL + 2)
    ui.button(nobody, "No player", partial(match.answer, None), key="n", size=theme.SMALL + 2)
    places = columns(body, len(question.candidates), 10, widest=200)
    for name, place in zip(question.candidates, places, strict=True):
        seat, named = match.seat(name), name in question.answers
        ui.canvas.box(place, colour_of(match, name), 12)
        has_name = name.casefold() != seat.sign
        picture, words = split_top(place.inflate(-10, -10), 92 if has_name else 112, 0)
        sign, player = split_top(words, 30, 0)
        ui.sign(seat.sign, picture.center, picture.height - 2)
        ui.canvas.text(shouted(seat.sign), sign, theme.TEXT, theme.INK, bold=True)
        if has_name:
            ui.canvas.text(name, player, theme.SMALL, theme.INK)
        if named:
            ui.icon("tick", (place.right - 24, place.top + 24), 40)
        if seat.uses_button and len(seat.button) == 1:
            ui.key_cap(seat.button, (place.left + 20, place.top + 20))
        first = name == question.candidates[0]
        _spot(ui, Spot(f"was {name}", place, partial(match.answer, name), default=first))


def draw_chooser(ui: Ui, match: Match, choosers: Choosers, player: str) -> None:
    head, body = _panel(ui, (choosers.deadline - match.now) / CHOOSE_SECONDS)
    ui.canvas.text(f"{player}, choose your answer", head, theme.TITLE - 4, theme.INK, bold=True)
    draw_choices(ui, match.game, body, match.choose)


def draw_choices(ui: Ui, game: Game, area: FRect, choose: Callable[[str], object]) -> None:
    places = columns(area, len(game.choices), 14, widest=124)
    for word, place, key in zip(game.choices, places, CHOICE_KEYS, strict=False):
        board_of(game.key).draw_choice(ui.canvas, game.deck, word, place)
        ui.key_cap(key, (place.right - 14, place.top + 14), 28)
        middle = place is places[len(places) // 2]
        _spot(ui, Spot(f"choose {word}", place, partial(choose, word), (key,), default=middle))


def _panel(ui: Ui, time_left: float) -> tuple[FRect, FRect]:
    ui.canvas.box(PROMPT, theme.CREAM, shadow=True)
    timer = centred((PROMPT.centerx, PROMPT.top + 8), PROMPT.width - 32, 6)
    ui.canvas.bar(timer, time_left, theme.RAISED)
    return split_top(PROMPT.inflate(-32, -26).move(0, 3), 44, 8)


def _spot(ui: Ui, spot: Spot) -> None:
    """The usual ring is the colour of this panel."""
    if ui.focus.add(spot):
        ui.canvas.box(spot.area.inflate(14, 14), theme.INK, 18, border=7)
        ui.canvas.box(spot.area.inflate(10, 10), theme.GOLD, 16, border=5)
