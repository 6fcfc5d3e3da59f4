"""A report as the sheets of a workbook."""

from datetime import datetime
from pathlib import Path

from voicegame.session.report import Player, Report, Word, mean_time
from voicegame.storage.records import Result
from voicegame.storage.workbook import Cell, Table, save_workbook

RESULTS = {
    Result.RIGHT: "right",
    Result.BEATEN: "beaten to it",
    Result.WRONG: "wrong",
    Result.SILENT: "silent",
}


def save_report(report: Report) -> Path:
    """Write a new .xlsx file and return its path. Raises `UserError`."""
    began = datetime.fromtimestamp(report.sitting.at)
    sheets = {"Words": _words(report), "Players": _players(report), "Rounds": _rounds(report)}
    if not report.players:
        del sheets["Players"]
    return save_workbook(f"{began:%Y-%m-%d %H.%M} {report.title}", sheets)


def _words(report: Report) -> Table:
    head: list[Cell] = ["Word", "Clue", "Asked", "Nobody had it", "Wrong calls", "Seconds"]
    for player in report.players:
        head += [player.name, f"{player.name}, seconds"]
    table = [head]
    for word in report.words:
        item = word.item
        row: list[Cell] = [item.written, item.clue.replace("\n", ", ")]
        row += [len(word.asks), word.missed, word.wrong, word.seconds]
        for player in report.players:
            row += _answers(player, word)
        table.append(row)
    return table


def _answers(player: Player, word: Word) -> list[Cell]:
    rounds = player.rounds_of(word)
    return [", ".join(RESULTS[one.result] for one in rounds), mean_time(rounds)]


def _players(report: Report) -> Table:
    table: list[list[Cell]] = [["Player", *map(str.capitalize, RESULTS.values()), "Seconds"]]
    for player in report.players:
        counts = (player.results[result] for result in RESULTS)
        table.append([player.name, *counts, mean_time(player.rounds)])
    return table


def _rounds(report: Report) -> Table:
    """A call whose caller is not known has no player."""
    rounds = [(one, word) for word in report.words for ask in word.asks for one in ask.rounds]
    table: list[list[Cell]] = [["Round", "Word", "Player", "Result", "Seconds"]]
    for one, word in sorted(rounds, key=lambda pair: pair[0].number):
        table.append([one.number, word.item.written, one.player, RESULTS[one.result], one.reaction])
    return table
