"""The end of a game: a podium, then an award for everyone, and the evening's score."""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import Caption, clock, counted, named, side_name
from voicegame.match import pacing
from voicegame.match.awards import awards
from voicegame.match.match import Match
from voicegame.rules.actions import End
from voicegame.rules.game import leaders, ranking
from voicegame.session.captions import of_award
from voicegame.session.game_session import Session
from voicegame.ui import status
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import centred, columns, grid, split_left, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.phone_mark import draw_votes
from voicegame.ui.screen import Stack
from voicegame.ui.screens.table.seat_strip import colour_of
from voicegame.ui.widgets import Ui

HEADLINE = FRect(210, 6, 860, 80)
STAGE = FRect(theme.MARGIN, 96, 1232, 484)
HINT = FRect(theme.MARGIN, 590, 1232, 38)
STEPS = {1: 230, 2: 165, 3: 125}  # the height of each place's block
FLOOR = 90
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
DROP, DROP_SECONDS = 90, 0.3
ABREAST = 4
_scatter = Random(1)
CONFETTI = [(_scatter.random(), _scatter.random()) for _ in range(48)]
Rematch = Callable[[str | None], object]  # given another game's key, or None


def draw_result(ui: Ui, stack: Stack, session: Session, rematch: Rematch, overrule: Action) -> None:
    evening, match = session.evening, session.match
    ui.canvas.text(_headline(match), HEADLINE, theme.HUGE, theme.GOLD, bold=True)
    if match.now < match.phase_began + pacing.PODIUM or not match.awarded:
        _draw_podium(ui, match)
    else:
        _draw_awards(ui, session)
    hint = "Say “ready” to play again, or “referee, other game”." * evening.ears.can_hear
    ui.canvas.text(hint, HINT, theme.TEXT, theme.MUTED)
    games, rest = split_left(theme.FOOTER, 620, 20)
    again, other = columns(games, 2, 20)
    undo, change, leave = columns(rest, 3, 14)
    ui.button(again, "Play again", partial(rematch, None), key="space", primary=True)
    title = GAMES[session.other_game].rules.title
    ui.button(other, f"Play {title}", partial(rematch, session.other_game), key="g")
    draw_votes(ui, evening.phones, match.game.key, again)
    draw_votes(ui, evening.phones, session.other_game, other)
    judged = match.history.last is not None
    ui.button(undo, "Undo", match.undo, key="u", enabled=judged or End() in match.ledger.log)
    ui.button(change, "Overrule", overrule, key="o", enabled=judged)
    ui.button(leave, "Leave", stack.close, key="escape", name="Leave the table")
    status.draw_meter(ui, evening.ears)


def _headline(match: Match) -> str:
    game = match.game
    if game.together:
        verb = "Stopped at" if End() in match.ledger.log else "You did it in"
        return f"{verb} {clock(match.tally.seconds)}!"
    winners = tuple(dict.fromkeys(side_name(game, name) for name in leaders(game)))
    if len(winners) == 1:
        return f"{winners[0]} wins!"
    return f"{len(winners)} teams share the win!" if game.teams else f"{named(winners)} win!"


def _draw_podium(ui: Ui, match: Match) -> None:
    """Each side has a step, the best in the middle. They land from the last to the first."""
    if not ui.motion.reduced:
        _draw_confetti(ui, match.now - match.phase_began)
    game = match.game
    sides: dict[tuple[int, str], list[str]] = {}
    for place, name in ranking(game):
        sides.setdefault((place, side_name(game, name)), []).append(name)
    ranked = list(sides)
    order = [*reversed(ranked[1::2]), *ranked[::2]]
    widest = 150 * max(map(len, sides.values())) + 90
    for side, column in zip(order, columns(STAGE, len(order), 8, widest), strict=True):
        (place, name), players = side, sides[side]
        air, block = split_top(column, -STEPS.get(place, FLOOR), 4)
        _draw_step(ui, match, name, players[0], place, block)
        lands_at = match.phase_began + 0.7 * (1 - (place - 1) / len(ranked))
        landed = 1 if ui.motion.reduced else ui.motion.progress(lands_at, DROP_SECONDS)
        if landed:
            _draw_on_step(ui, match, players, place, air.move(0, -DROP * (1 - landed)))


def _draw_step(ui: Ui, match: Match, name: str, player: str, place: int, block: FRect) -> None:
    game = match.game
    team = game.team(player)
    colour = palette.TEAM_COLOURS[team] if team else colour_of(match, player)
    ui.canvas.box(block, colour, shadow=True)
    label, rest = split_top(block.inflate(-14, -12), 42, 0)
    score, medal = split_top(rest, 30, 0)
    ui.canvas.text(name, label, min(theme.LARGE + 2, label.width / 6), theme.INK, bold=True)
    ui.canvas.text(GAMES[game.key].score(game, player), score, theme.TEXT - 2, theme.INK)
    if place in MEDALS:
        ui.icon(MEDALS[place], medal.center, min(medal.size))
    if team and not game.together:
        ui.icon(palette.TEAM_PICTURES[team], (label.left + 22, label.centery), 38)


def _draw_on_step(ui: Ui, match: Match, players: list[str], place: int, air: FRect) -> None:
    size = min(air.width / len(players) - 6, 190 if place == 1 else 150)
    row = centred((air.centerx, air.bottom - size / 2), air.width, size)
    for name, spot in zip(players, columns(row, len(players), 6, size), strict=True):
        ui.sign(match.seat(name).sign, spot.center, size)
        if place == 1:
            ui.icon("crown", (spot.centerx, spot.centery - size * 0.6), size * 0.45)


def _draw_awards(ui: Ui, session: Session) -> None:
    match = session.match
    given = awards(match.tally, match.awarded)
    ranked = [(place, name) for place, name in ranking(match.game) if name in given]
    places = columns(STAGE, len(ranked), 16, widest=340)
    if len(ranked) > ABREAST:
        places = grid(STAGE, -(-len(ranked) // 2), 2, 14)
    for n, ((place, name), area) in enumerate(zip(ranked, places, strict=False)):
        ui.canvas.box(area, colour_of(match, name), 20, shadow=True)
        player, award = split_top(area.inflate(-20, -20), -min(170, area.height * 0.4), 8)
        has_won = place == 1 and not match.game.together
        wins = match.roster.wins(match.seat(name).id) + has_won
        _draw_player(ui, match, name, place, wins, player)
        is_given = match.now >= match.phase_began + pacing.award_at(n)
        _draw_award(ui, of_award(given[name]) if is_given else None, award)


def _draw_player(ui: Ui, match: Match, name: str, place: int, wins: int, area: FRect) -> None:
    is_tall = area.height > 200
    picture, words = split_top(area, -112, 4) if is_tall else split_left(area, area.height * 0.9, 8)
    size = min(picture.size)
    ui.sign(match.seat(name).sign, picture.center, size)
    if place in MEDALS:
        corner = picture.centerx + size * 0.38, picture.centery + size * 0.3
        ui.icon(MEDALS[place], corner, size * 0.42)
    label, rest = split_top(words, words.height * 0.4, 0)
    score, tonight = split_top(rest, rest.height * 0.45, 2)
    ui.canvas.text(name, label, min(theme.TITLE - 2, label.width / 6), theme.INK, bold=True)
    game = match.game
    figure = side_name(game, name) if game.teams else GAMES[game.key].score(game, name)
    ui.canvas.text("" if game.together else figure, score, theme.TEXT - 2, theme.INK)
    if wins:
        tag = centred(tonight.center, min(tonight.width, 220), tonight.height - 2)
        ui.canvas.box(tag, theme.INK, tag.height / 2)
        trophy, count = split_left(tag.inflate(-18, 0), 26, 4)
        ui.icon("trophy", trophy.center, 26)
        ui.canvas.text(f"{counted(wins, 'win')} tonight", count, theme.SMALL, theme.GOLD, bold=True)


def _draw_award(ui: Ui, award: Caption | None, area: FRect) -> None:
    ui.canvas.box(area, theme.CREAM, 14)
    if award is None:
        ui.icon("🎁", area.center, area.height * 0.7)
        return
    inside = area.inflate(-16, -12)
    picture, words = split_top(inside, -74, 2) if area.height > 120 else split_left(inside, 56, 6)
    title, detail = split_top(words, words.height * 0.56, 0)
    ui.icon(award.icon, picture.center, min(picture.size))
    ui.canvas.text(award.headline, title, theme.LARGE, theme.INK, bold=True)
    ui.canvas.text(award.detail, detail, theme.TEXT - 2, theme.SOFT_INK)


def _draw_confetti(ui: Ui, seconds: float) -> None:
    for n, (across, delay) in enumerate(CONFETTI):
        fallen = 2 * seconds / pacing.PODIUM - delay
        if 0 < fallen < 1:
            x = STAGE.left + across * STAGE.width + 16 * math.sin(9 * fallen + 20 * delay)
            colour = palette.PLAYER_COLOURS[n % len(palette.PLAYER_COLOURS)]
            ui.canvas.box(centred((x, fallen * STAGE.bottom), 12, 18), colour, 3)
