"""Times the report at the window, for a short game in new records and a long one in full records.

Each figure is the processor's time for all threads, from a click until the screen is complete.
"""

import contextlib
import os
import tempfile
import time
from random import Random

from screens.stage import Stage

from voicegame.decks.reading import load_deck
from voicegame.session.game_session import Hooks
from voicegame.storage.records import Result, Round
from voicegame.storage.sittings import Sitting, record_from
from voicegame.ui.screens.menu import MenuScreen

SIZES = ((1, 2, 20), (250, 8, 50))  # games, players, rounds


def record(games: int, players: int, rounds: int) -> None:
    deck, random = load_deck("farm"), Random(1)
    for game in range(games):
        sitting = Sitting(str(game), "nameit", 1.7e9 + 3600 * game, deck)
        rows = [
            Round(
                f"id {seat}",
                "nameit",
                "party",
                0,
                deck.items[number % len(deck.items)].word,
                random.choice(list(Result)),
                random.uniform(1, 4),
                sitting.at + number,
                deck=deck.name,
                sitting=sitting.id,
                number=number + 1,
                player=f"Player {seat}",
                taken=True,
            )
            for number in range(rounds)
            for seat in range(players)
        ]
        record_from(sitting, 1, rows)


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for games, players, rounds in SIZES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["VOICEGAME_HOME"] = home
            record(games, players, rounds)
            print(f"{games * players * rounds:,} rows; {players} players, {rounds} rounds a game")
            with contextlib.closing(Stage((1920, 1080))) as stage:
                stage.stack.push(MenuScreen(stage.evening, Hooks()))
                stage.frame()
                for name in ("Reports", f"report {games - 1}", "Page", "Save"):
                    began = time.process_time()
                    stage.click(name)
                    print(f"  {name.split()[0]}: {1000 * (time.process_time() - began):.0f} ms")


if __name__ == "__main__":
    main()
