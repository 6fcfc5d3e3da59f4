"""Times the opening of the progress screen, for one player with very many recorded rounds."""

import argparse
import contextlib
import os
import random
import statistics
import tempfile
import time

from screens.stage import Stage

from voicegame.session.practiser import Practiser
from voicegame.storage import background
from voicegame.storage.profiles import new_profile, save_profile
from voicegame.storage.records import DRILL, Result, Round, record_rounds
from voicegame.ui.screens.practice.progress import ProgressScreen

DAY = 86_400


def fill(rounds: int, days: int) -> str:
    chance, player = random.Random(1), new_profile("Keen", "rocket")
    save_profile(player)
    first = time.time() - days * DAY
    record_rounds(
        Round(
            player.id,
            "tomate",
            DRILL,
            chance.randint(3, 7),
            f"card {chance.randrange(49)}",
            Result.RIGHT if chance.random() < 0.8 else Result.WRONG,
            chance.lognormvariate(0.2, 0.4),
            first + n * days * DAY / rounds,
        )
        for n in range(rounds)
    )
    return player.id


def seconds_to_open(player: str) -> tuple[float, float]:
    """Elapsed and processor time in a new window, from unread records to drawn charts."""
    with contextlib.closing(Stage((1920, 1080))) as stage:
        evening = stage.evening
        evening.change_settings(practice_player=player)
        background.flush()
        began, used = time.perf_counter(), time.process_time()
        practiser = Practiser(evening)
        practiser.refresh()
        stage.stack.push(ProgressScreen(practiser))
        while not stage.shows("Reaction time"):
            stage.frame()
        return time.perf_counter() - began, time.process_time() - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    rounds = parser.parse_args().rounds
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for days in (1, 1000):
        with tempfile.TemporaryDirectory() as home:
            os.environ["VOICEGAME_HOME"] = home
            player = fill(rounds, days)
            elapsed, used = zip(*(seconds_to_open(player) for _ in range(9)), strict=True)
            print(
                f"{rounds} rounds over {days:>4} days: median {statistics.median(elapsed):.3f} s, "
                f"slowest {max(elapsed):.3f} s, processor {statistics.median(used):.3f} s"
            )


if __name__ == "__main__":
    main()
