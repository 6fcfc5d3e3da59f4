"""A player's figures in words, so that a result, the progress screen and `stats` all agree."""

from voicegame.games.kind import Kind
from voicegame.games.wording import seconds
from voicegame.storage.progress import Progress


def accuracy(right: int, asked: int) -> str:
    return f"{right:,} of {asked:,} ({right / asked:.0%})" if asked else "-"


def table_of_bests(kind: Kind, progress: Progress) -> list[list[str]]:
    """A heading and a row for each level. Old best runs have a column only if there are any."""
    table = [["Bests", "Fastest", "Streak", "Points", "Old best"]]
    for best in progress.bests:
        points = f"{best.points:,}" if best.points else "-"
        old = f"{best.old_score} right" if best.old_score else "-"
        streak = str(best.streak or "-")
        table.append([kind.level_name(best.level), seconds(best.fastest), streak, points, old])
    has_old = any(best.old_score for best in progress.bests)
    return table if has_old else [row[:-1] for row in table]
