"""The end of a game: the winner, the ranking and the evening's score."""

import math
from random import Random
from statistics import fmean

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import named
from voicegame.match.match import Match
from voicegame.rules.actions import End
from voicegame.rules.deck import COLOURS
from voicegame.rules.game import leaders, ranking
from voicegame.session.game_session import Session
from voicegame.ui import status
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screen import Stack
from voicegame.ui.widgets import Ui

PODIUM = FRect(theme.MARGIN, 30, 400, 560)
RANKING = FRect(450, 70, 806, 510)
HEADINGS = (("Score", 170), ("Fastest", 96), ("Average", 96), ("Wins tonight", 116))
CONFETTI_SECONDS = 5.0
_scatter = Random(1)
CONFETTI = [(_scatter.random(), _scatter.random(), COLOURS[n % len(COLOURS)]) for n in range(42)]


def draw_result(ui: Ui, stack: Stack, session: Session, rematch: Action, overrule: Action) -> None:
    evening, match = session.evening, session.match
    if not evening.settings.reduce_motion:
        _draw_confetti(ui, match.now - match.phase_began)
    _draw_podium(ui, match)
    _draw_ranking(ui, match, evening.wins)
    hint = "Say “referee, play again” for a rematch." if evening.ears.can_hear else ""
    ui.canvas.text(hint, FRect(450, 588, 806, 36), theme.TEXT - 2, theme.MUTED)
    again, undo, change, leave = columns(theme.FOOTER, 4, 20)
    ui.button(again, "Play again", rematch, key="space", primary=True)
    judged = match.history.last is not None
    ui.button(undo, "Undo", match.undo, key="u", enabled=judged or End() in match.ledger.log)
    ui.button(change, "Overrule", overrule, key="o", enabled=judged)
    ui.button(leave, "Leave the table", stack.close, key="escape")
    status.draw_meter(ui, evening.ears)


def _draw_podium(ui: Ui, match: Match) -> None:
    winners = leaders(match.game)
    trophy, rest = split_top(PODIUM, 120, 4)
    pictures, rest = split_top(rest, 190, 4)
    names, finish = split_top(rest, 150)
    ui.icon("crown", trophy.center, 120)
    for name, place in zip(winners, columns(pictures, len(winners), 4), strict=True):
        ui.sign(match.seat(name).sign, place.center, min(place.size))
    verb = "wins!" if len(winners) == 1 else "win!"
    ui.canvas.paragraph(f"{named(winners)} {verb}", names, 56, theme.GOLD, bold=True)
    if closest := match.tally.closest:
        lead = f"{closest.winner}, by {1000 * closest.margin:.0f} ms in round {closest.round}"
        ui.canvas.paragraph(f"Closest finish\n{lead}", finish, theme.TEXT - 2, theme.MUTED)


def _draw_ranking(ui: Ui, match: Match, wins: dict[str, int]) -> None:
    ranked, tally = ranking(match.game), match.tally
    heads, body = split_top(RANKING, 30, 4)
    for (heading, _), cell in zip(HEADINGS, _cells(heads)[1], strict=True):
        ui.canvas.text(heading, cell, theme.SMALL, theme.MUTED)
    for (place, name), row in zip(ranked, rows(body, len(ranked), 8, tallest=84), strict=True):
        ink = theme.INK if place == 1 else theme.CREAM
        ui.canvas.box(row, theme.GOLD if place == 1 else theme.PANEL, 14)
        who, cells = _cells(row)
        number, who = split_left(who, 30, 4)
        picture, who = split_left(who, min(60, row.height - 8), 10)
        ui.canvas.text(str(place), number, theme.LARGE, ink, bold=True)
        ui.sign(match.seat(name).sign, picture.center, picture.width)
        ui.canvas.text(name, who, theme.LARGE - 2, ink, "left", bold=True)
        times = tally.times(name)
        speeds = [f"{figure(times):.2f} s" if times else "-" for figure in (min, fmean)]
        score = GAMES[match.game.key].score(match.game, name)
        values = (score, *speeds, str(wins.get(name, 0) + (place == 1)))
        for value, cell in zip(values, cells, strict=True):
            ui.canvas.text(value, cell, theme.TEXT, ink)


def _cells(row: FRect) -> tuple[FRect, list[FRect]]:
    rest, cells = row.inflate(-20, 0), list[FRect]()
    for _, width in reversed(HEADINGS):
        rest, cell = split_left(rest, -width, 4)
        cells.insert(0, cell)
    return rest, cells


def _draw_confetti(ui: Ui, seconds: float) -> None:
    for across, delay, colour in CONFETTI:
        fallen = 2 * seconds / CONFETTI_SECONDS - delay
        if 0 < fallen < 1:
            x = PODIUM.left + across * PODIUM.width + 16 * math.sin(9 * fallen + 20 * delay)
            ui.canvas.box(
                centred((x, fallen * PODIUM.bottom), 12, 18), palette.CARD_COLOURS[colour], 3
            )
