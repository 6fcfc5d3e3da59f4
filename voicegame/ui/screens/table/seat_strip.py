"""The players along the bottom of the table. A seat is lit in its colour while it may call."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from voicegame.games.wording import clock
from voicegame.match.match import Match
from voicegame.match.seats import Seat
from voicegame.session.evening import Evening
from voicegame.ui.boards.board import board_of
from voicegame.ui.boards.scene import SEATS
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.drawing.theme import Colour
from voicegame.ui.input.focus import Spot
from voicegame.ui.phone_mark import draw_phone_mark
from voicegame.ui.widgets import LITTLE_ONE, Ui

WIDE = 230  # from this width on, the picture stands beside everything else
WIDEST_SEAT, WIDEST_MEMBER, TEAM_SCORE = 330, 170, 104
GAP = 10
MARK = 26
SHOWN_STREAK = 2


@dataclass(frozen=True)
class _Turn:
    """A player's part in this round: they have `left` seconds of their `wait` to go."""

    is_barred: bool
    wait: float
    left: float

    @classmethod
    def of(cls, match: Match, player: str) -> "_Turn":
        if referee := match.referee:
            wait = referee.waits.get(player, 0)
            return cls(player not in referee.open_to, wait, referee.revealed_at + wait - match.now)
        return cls(player not in match.game.open_to, match.waits.get(player, 0), 0)

    @property
    def is_dark(self) -> bool:
        return self.is_barred or self.left > 0

    @property
    def is_waiting(self) -> bool:
        return self.left > 0 and not self.is_barred


def colour_of(match: Match, player: str) -> Colour:
    return palette.seat_colour(match.seat(player), match.roster)


def draw_seats(ui: Ui, match: Match, evening: Evening) -> None:
    if not match.game.teams:
        places = columns(SEATS, len(match.seats), GAP, widest=WIDEST_SEAT)
        for seat, area in zip(match.seats, places, strict=True):
            _draw_seat(ui, match, evening, seat, area)
        return
    teams = [[s for s in match.seats if s.team == name] for name in match.roster.teams]
    teams = [team for team in teams if team]
    fixed = len(teams) * (TEAM_SCORE + GAP) - GAP
    each = min(WIDEST_MEMBER, (SEATS.width - fixed) / len(match.seats))
    rest = centred(SEATS.center, fixed + each * len(match.seats), SEATS.height)
    for team in teams:
        area, rest = split_left(rest, TEAM_SCORE + each * len(team), GAP)
        _draw_team(ui, match, evening, team, area)


def _draw_seat(ui: Ui, match: Match, evening: Evening, seat: Seat, area: FRect) -> None:
    board, turn = board_of(match.game.key), _Turn.of(match, seat.name)
    ink = _draw_panel(ui, area, colour_of(match, seat.name), turn.is_dark)
    inside = area.inflate(-14, -12)
    if area.width >= WIDE:
        picture, rest = split_left(inside, inside.width * 0.44, 6)
        name, rest = split_top(rest.move(0, 2), 36, 0)
        score, purse = split_top(rest, 54, 0)
        picture, marks = split_top(picture, -MARK, 2)
    else:
        name, rest = split_top(inside.move(0, 3), 26, 0)
        middle, marks = split_top(rest, -MARK - 2, 0)
        picture, rest = split_left(middle, min(middle.height, middle.width / 2), 2)
        score, purse = split_top(rest, -28, 0)
    size = theme.LARGE if area.width >= WIDE else theme.TEXT
    ui.canvas.text(seat.name, name, size, ink, bold=True)
    ui.sign(seat.sign, picture.center, min(picture.size))
    has_second_line = turn.is_waiting or board.has_purse
    board.draw_score(ui, match, seat.name, score if has_second_line else score.union(purse), ink)
    if turn.is_waiting:
        _draw_wait(ui, purse, turn, colour_of(match, seat.name))
    elif board.has_purse:
        board.draw_purse(ui, match, seat.name, purse, ink)
    _draw_marks(
        ui, match, evening, seat, marks, ["crown"] if match.game.is_ahead(seat.name) else []
    )
    _draw_match_point(ui, match, seat.name, area)
    _offer_click(ui, match, seat, area)


def _draw_team(ui: Ui, match: Match, evening: Evening, team: list[Seat], area: FRect) -> None:
    """One score for all, and a place for each player, who is locked out or waits alone."""
    board, first = board_of(match.game.key), team[0].name
    turns = [_Turn.of(match, seat.name) for seat in team]
    colour = palette.TEAM_COLOURS[team[0].team]
    ink = _draw_panel(ui, area, colour, all(turn.is_dark for turn in turns))
    side, members = split_left(area.inflate(-12, -12), TEAM_SCORE - 14, 4)
    badge, rest = split_top(side.move(0, 4), 46, 0)
    score, purse = split_top(rest, -34, 0)
    if match.game.together:
        running = match.now - match.referee.revealed_at if match.referee else 0
        ui.canvas.text(clock(match.tally.seconds + running), badge, theme.TITLE, ink, bold=True)
    else:
        pictures = [palette.TEAM_PICTURES[team[0].team], *["crown"] * match.game.is_ahead(first)]
        for picture, place in zip(pictures, columns(badge, len(pictures), 0), strict=True):
            ui.canvas.disc(place.center, 22, theme.CREAM)
            ui.icon(picture, place.center, 32)
    board.draw_score(ui, match, first, score if board.has_purse else rest, ink)
    board.draw_purse(ui, match, first, purse, ink)
    for seat, turn, place in zip(team, turns, columns(members, len(team), 4), strict=True):
        if turn.is_dark:
            ui.canvas.box(place, theme.PANEL, 12)
        name, rest = split_top(place.inflate(-6, -6).move(0, 2), 26, 0)
        picture_area, marks = split_top(rest, -MARK - 2, 0)
        own_ink = theme.MUTED if turn.is_dark else theme.INK
        ui.canvas.paragraph(seat.name, name.inflate(0, 6), theme.TEXT - 2, own_ink, bold=True)
        ui.sign(seat.sign, picture_area.center, min(picture_area.size))
        if turn.is_waiting:
            _draw_wait(ui, marks, turn, colour)
        else:
            _draw_marks(ui, match, evening, seat, marks, [])
        _offer_click(ui, match, seat, place)
    present = next((seat.name for seat in team if seat.name in match.game.present), first)
    _draw_match_point(ui, match, present, area)


def _draw_panel(ui: Ui, area: FRect, colour: Colour, is_dark: bool) -> Colour:
    """Return the colour to write on it with."""
    ui.canvas.box(area, theme.PANEL if is_dark else colour, shadow=True)
    if is_dark:
        ui.canvas.box(area, colour, border=3)
    return theme.MUTED if is_dark else theme.INK


def _draw_wait(ui: Ui, area: FRect, turn: _Turn, colour: Colour) -> None:
    bar = centred(area.center, area.width - 8, 22)
    ui.canvas.bar(bar, turn.left / turn.wait, colour, theme.TABLE)


def _draw_marks(
    ui: Ui, match: Match, evening: Evening, seat: Seat, area: FRect, first: list[str]
) -> None:
    """A row of small pictures. Those that matter least are left out where it is full."""
    game, turn, streak = match.game, _Turn.of(match, seat.name), match.tally.streak(seat.name)
    uses_button = not seat.bot and (seat.uses_button or not evening.ears.can_hear)
    is_in = seat.name in game.playing
    wanted = {
        "sleep": seat.name in game.away,
        "lock": turn.is_barred and is_in and seat.name not in game.away,
        "💥": not is_in,
        "key": uses_button and len(seat.button) == 1,
        "gamepad": uses_button and len(seat.button) > 1,
        "phone": evening.phones.phone_of(seat.profile) is not None,
        **dict.fromkeys(first, True),
        "hourglass": turn.wait > 0 and not (turn.is_barred or match.referee),
        LITTLE_ONE: seat.little,
        "fire": streak >= SHOWN_STREAK,
        "bot": bool(seat.bot),
        "megaphone": match.roster.is_champion(seat.id),
    }
    marks = [mark for mark, is_due in wanted.items() if is_due][: int(area.width // MARK)]
    for mark, place in zip(marks, columns(area, len(marks), 0, widest=MARK + 4), strict=True):
        if mark == "key":
            ui.key_cap(seat.button, place.center, MARK - 2)
        elif mark == "phone":
            draw_phone_mark(ui, evening.phones, seat, place.center, MARK)
        else:
            ui.canvas.disc(place.center, MARK / 2, theme.CREAM)
            ui.icon(mark, place.center, MARK - 5)


def _draw_match_point(ui: Ui, match: Match, player: str, area: FRect) -> None:
    if player in match.game.match_point:
        ui.canvas.box(area.inflate(8, 8), theme.GOLD, theme.RADIUS + 4, border=6)
        tag = centred((area.centerx, area.top - 3), min(150, area.width - 14), 24)
        ui.canvas.box(tag, theme.ALARM, 12)
        ui.canvas.text("Match point", tag.inflate(-12, 0), theme.SMALL - 1, bold=True)


def _offer_click(ui: Ui, match: Match, seat: Seat, area: FRect) -> None:
    if match.referee and not seat.bot:
        ui.spot(Spot(f"seat {seat.name}", area, partial(_click, match, seat.name), focusable=False))


def _click(match: Match, player: str) -> None:
    match.press(player, match.now, can_shout=False)
