"""Draws a report's words by its players. A result has a sign as well as a colour."""

from collections.abc import Sequence

from pygame import FRect

from voicegame.games.wording import counted
from voicegame.session.report import Player, Word, mean_time
from voicegame.session.report_sheets import RESULTS
from voicegame.storage.records import Result
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.widgets import Ui

FILLS: dict[Result, theme.Colour] = {
    Result.RIGHT: theme.GOOD,
    Result.BEATEN: theme.CREAM,
    Result.WRONG: theme.BAD,
    Result.SILENT: theme.FADED,
}
# The strokes of each sign, in a square from -1 to 1.
_TICK = ((-1, 0), (-0.3, 0.75), (1, -0.8))
STROKES = {
    Result.RIGHT: (_TICK,),
    Result.BEATEN: (((-1, -0.8), (-0.2, 0), (-1, 0.8)), ((0.1, -0.8), (0.9, 0), (0.1, 0.8))),
    Result.WRONG: (((-0.8, -0.8), (0.8, 0.8)), ((-0.8, 0.8), (0.8, -0.8))),
    Result.SILENT: (((-0.8, 0), (0.8, 0)),),
}
SIGN = 26
MOST_SIGNS = 2  # more rounds than this are counted
WIDEST_COLUMN, NARROWEST_WORDS = 170, 290


def places(row: FRect, players: int) -> tuple[FRect, list[FRect]]:
    """The place of the word, and those of the whole table and of each player."""
    width = min(WIDEST_COLUMN * (players + 1), row.width - NARROWEST_WORDS)
    word, rest = split_left(row, -width, 4)
    return word, columns(rest, players + 1, 4)


def draw_heading(ui: Ui, row: FRect, words: Sequence[Word], players: Sequence[Player]) -> None:
    left, cells = places(row, len(players))
    taken = [ask.taken for word in words for ask in word.asks]
    headings = [("Anyone", f"{sum(taken)} of {len(taken)}")]
    for player in players:
        right = player.results[Result.RIGHT] + player.results[Result.BEATEN]
        headings.append((player.name, f"{right} right"))
    ui.canvas.text("Hardest first", left.inflate(-24, 0), theme.TEXT - 2, theme.MUTED, "left")
    for (name, figure), cell in zip(headings, cells, strict=True):
        above, below = split_top(cell.inflate(-6, 0), -20, 0)
        ui.canvas.paragraph(name, above, theme.SMALL + 1, bold=True)
        ui.canvas.text(figure, below, theme.TINY + 2, theme.MUTED)


def draw_word(
    ui: Ui, row: FRect, word: Word, players: Sequence[Player], chosen: bool | None
) -> None:
    """`chosen` is None for a line that cannot be played."""
    left, (anyone, *cells) = places(row, len(players))
    ui.canvas.box(left, theme.PANEL, 10)
    left = left.inflate(-20, 0)
    if chosen is not None:
        mark, left = split_left(left, SIGN, 10)
        box = centred(mark.center, SIGN, SIGN)
        ui.canvas.box(box, theme.GOLD if chosen else theme.FADED, 6, border=0 if chosen else 2)
        if chosen:
            _draw_strokes(ui, Result.RIGHT, box)
    if word.wrong and not players:
        left, count = split_left(left, -160)
        ui.canvas.text(counted(word.wrong, "wrong call"), count, theme.SMALL, theme.BAD, "right")
    _draw_name(ui, left, word)
    ui.canvas.box(anyone, theme.RAISED, 10)
    _draw_results(ui, anyone, [ask.result for ask in word.asks], word.seconds)
    for player, cell in zip(players, cells, strict=True):
        rounds = player.rounds_of(word)
        ui.canvas.box(cell, theme.PANEL, 10)
        _draw_results(ui, cell, [one.result for one in rounds], mean_time(rounds))


def draw_legend(ui: Ui, area: FRect) -> None:
    for (result, name), place in zip(RESULTS.items(), columns(area, 4, 8, 170), strict=True):
        sign, label = split_left(place, SIGN, 8)
        _draw_sign(ui, result, sign)
        ui.canvas.text(name.capitalize(), label, theme.SMALL, theme.MUTED, "left")


def _draw_name(ui: Ui, area: FRect, word: Word) -> None:
    item = word.item
    if item.clue:
        area, below = split_top(area.inflate(0, -4), 24, 0)
        most = int(area.width / 7)  # the clue only reminds, and is better cut than tiny
        clue = item.clue.replace("\n", ", ")
        clue = clue if len(clue) <= most else f"{clue[: most - 1].rstrip()}…"
        ui.canvas.text(clue, below, theme.TINY + 1, theme.MUTED, "left")
    ui.canvas.text(item.written, area, theme.TEXT - 2, align="left", bold=True)


def _draw_results(ui: Ui, cell: FRect, results: Sequence[Result], seconds: float | None) -> None:
    area = centred(cell.center, min(cell.width - 10, 120), cell.height)
    time = "" if seconds is None else f"{seconds:.1f} s"
    if len(results) > MOST_SIGNS:
        right = sum(result in (Result.RIGHT, Result.BEATEN) for result in results)
        above, below = split_top(area.inflate(0, -4), 22, 0)
        ui.canvas.text(f"{right} of {len(results)}", above, theme.SMALL, bold=True)
        ui.canvas.text(time, below, theme.TINY + 1, theme.MUTED)
        return
    for result in results:
        sign, area = split_left(area, min(SIGN, cell.width / 4), 3)
        _draw_sign(ui, result, sign)
    ui.canvas.text(time, area, theme.SMALL + 1)


def _draw_sign(ui: Ui, result: Result, place: FRect) -> None:
    ui.canvas.disc(place.center, place.width / 2, FILLS[result])
    _draw_strokes(ui, result, place)


def _draw_strokes(ui: Ui, result: Result, place: FRect) -> None:
    reach = place.width * 0.24
    for stroke in STROKES[result]:
        points = [(place.centerx + x * reach, place.centery + y * reach) for x, y in stroke]
        ui.canvas.curve(points, theme.INK, 3)
