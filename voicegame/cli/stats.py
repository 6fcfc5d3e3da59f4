"""`voicegame stats`: prints each player's progress, or exports their rounds."""

import argparse
import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from voicegame.errors import UserError
from voicegame.games.catalogue import GAMES
from voicegame.games.wording import counted, seconds
from voicegame.session.figures import accuracy, table_of_bests
from voicegame.storage import notices
from voicegame.storage.export import printable, write_csv
from voicegame.storage.folders import config_dir, data_dir
from voicegame.storage.profiles import Profile, list_profiles
from voicegame.storage.progress import Progress, load_progress

_BAR_WIDTH = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--player", metavar="NAME", help="only this player (default: everyone)")
    parser.add_argument("--csv", metavar="FILE|-", help="export every round instead of printing")


def run(options: argparse.Namespace) -> int:
    if options.csv == "-" and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        profiles = _chosen(options.player)
        if options.csv == "-":
            write_csv(profiles, sys.stdout)
        elif options.csv is not None:
            _export(profiles, Path(options.csv))
        else:
            lines = [line for profile in profiles for line in _report(profile)]
            print("\n".join(lines) or "No rounds are recorded yet. Try: voicegame practice tomate")
    finally:
        for message in notices.take():
            print(f"voicegame: {message}", file=sys.stderr)
    return 0


def _chosen(name: str | None) -> list[Profile]:
    profiles = list_profiles()
    if name is None:
        return profiles
    named = [p for p in profiles if p.label.casefold() == name.strip().casefold()]
    if not named:
        known = ", ".join(printable(profile.label) for profile in profiles) or "none yet"
        raise UserError(f"There is no player called {name!r}. The players are: {known}.")
    return named


def _export(profiles: Sequence[Profile], path: Path) -> None:
    if any(path.resolve().is_relative_to(own.resolve()) for own in (data_dir(), config_dir())):
        raise UserError(f"{path} is among the game's own files. Export to another folder.")
    table = io.StringIO(newline="")
    count = write_csv(profiles, table)
    try:
        # Without the byte-order mark, Excel reads accented names in the wrong encoding.
        path.write_bytes(table.getvalue().encode("utf-8-sig"))
    except OSError as error:
        raise UserError(f"Could not write {path}: {error.strerror}. Name another file.") from error
    print(f"Wrote {counted(count, 'round')} to {path}")


def _report(profile: Profile) -> Iterator[str]:
    for game, kind in GAMES.items():
        progress = load_progress(profile.id, game)
        if progress.rounds:
            right = accuracy(progress.right, progress.rounds)
            yield f"{printable(profile.label)}, {kind.rules.title}: {right} right"
            yield from _bests(game, progress)
            yield from _course(progress)
            weak = (f"{printable(w.card)} ({w.missed} of {w.asked})" for w in progress.weakest)
            yield f"\n  Missed most: {', '.join(weak) or 'nothing'}\n"


def _bests(game: str, progress: Progress) -> Iterator[str]:
    yield ""
    for name, *cells in table_of_bests(GAMES[game], progress):
        yield f"  {name:<14}" + "".join(f"{cell:>9}" for cell in cells)


def _course(progress: Progress) -> Iterator[str]:
    yield f"\n  {'From':<14}{'rounds':>9}{'right':>8}{'reaction':>10}"
    slowest = max(point.reaction or 0 for point in progress.points) if progress.points else 0
    for point in progress.points:
        bar = "#" * round(_BAR_WIDTH * point.reaction / slowest) if point.reaction else ""
        figures = f"{point.rounds:>9}{point.accuracy:>8.0%}{seconds(point.reaction):>10}"
        yield f"  {point.day.isoformat():<14}{figures}  {bar}".rstrip()
