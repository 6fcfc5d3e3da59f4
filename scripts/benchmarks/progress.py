"""Times the opening of the progress screen, for one player with very many recorded rounds."""

import argparse
import contextlib
import os
import random
import shutil
import sqlite3
import tempfile
import time
from pathlib import Path
from statistics import median

from screens.stage import Stage

from voicegame.decks.reading import load_deck
from voicegame.storage import background
from voicegame.storage.database import database_file
from voicegame.storage.profiles import new_profile, save_profile
from voicegame.storage.records import DRILL, Result, Round, record_rounds
from voicegame.ui.screens.practice.progress import ProgressScreen
from voicegame.ui.screens.practice.screen import PracticeScreen

DAY = 86_400
FRAME = 1 / 60
VERSION_1 = Path(__file__).parents[2] / "tests/storage/version_1/data/records.sqlite"


def fill(rounds: int, days: int) -> str:
    chance, player = random.Random(1), new_profile("Keen", "rocket")
    save_profile(player)
    first = time.time() - days * DAY
    words = [item.word for item in load_deck("farm").items]
    record_rounds(
        Round(
            player.id,
            "tomate",
            DRILL,
            chance.randint(3, 7),
            chance.choice(words),
            Result.RIGHT if chance.random() < 0.8 else Result.WRONG,
            chance.lognormvariate(0.2, 0.4),
            first + n * days * DAY / rounds,
        )
        for n in range(rounds)
    )
    return player.id


def as_first_released() -> None:
    """Put the stored rounds into a file of version 1, which each read has to migrate."""
    current = database_file().rename(database_file().with_name("current.sqlite"))
    shutil.copyfile(VERSION_1, database_file())
    with contextlib.closing(sqlite3.connect(database_file())) as records, records:
        columns = ", ".join(row[1] for row in records.execute("PRAGMA table_info(rounds)"))
        records.execute("ATTACH ? AS current", (str(current),))
        records.execute(f"INSERT INTO rounds SELECT {columns} FROM current.rounds")


def seconds_to_open(player: str) -> tuple[float, float, float]:
    """In a new window, from unread records to the drawn charts, and on to Today's figures.

    Returns the elapsed time to the charts, and the processor time to each of the two.
    """
    with contextlib.closing(Stage((1920, 1080))) as stage:
        stage.evening.change_settings(practice_player=player)
        background.flush()
        began, used = time.perf_counter(), time.process_time()
        menu = PracticeScreen(stage.evening)
        stage.stack.push(menu)
        stage.stack.push(ProgressScreen(menu.practiser))
        while not stage.shows("Reaction time"):
            stage.app.step()
            time.sleep(FRAME)
        charts = time.perf_counter() - began, time.process_time() - used
        stage.frame()
        return *charts, time.process_time() - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    rounds = parser.parse_args().rounds
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for days, is_old in ((1, False), (1000, False), (1000, True)):
        with tempfile.TemporaryDirectory() as home:
            os.environ["VOICEGAME_HOME"] = home
            player = fill(rounds, days)
            if is_old:
                as_first_released()
            elapsed, used, today = zip(*(seconds_to_open(player) for _ in range(9)), strict=True)
            print(
                f"{rounds} rounds over {days} days{', version 1' * is_old}: "
                f"median {median(elapsed):.3f} s, slowest {max(elapsed):.3f} s, "
                f"processor {median(used):.3f} s, and {median(today):.3f} s with Today"
            )


if __name__ == "__main__":
    main()
