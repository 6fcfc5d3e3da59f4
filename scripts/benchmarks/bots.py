"""Plays the bots against each other, and against stand-ins for people, and prints who wins.

The stand-ins are assumptions about a child and an adult, not measurements of any.
"""

import argparse
from random import Random

from voicegame.decks.reading import load_deck
from voicegame.games.catalogue import GAMES, titles
from voicegame.hearing.calls import Heard
from voicegame.match.bots import LEVELS, Bot
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.roster import Roster
from voicegame.match.seats import Options, Seat
from voicegame.rules.game import Game, leaders
from voicegame.storage.settings import Settings

# For each game: the share of first calls that are right, and their median time in seconds.
PEOPLE = {
    "child": {"tomate": (0.6, 3.0), "checkout": (0.9, 6.0), "nameit": (0.85, 1.6)},
    "adult": {"tomate": (0.8, 1.5), "checkout": (0.95, 2.8), "nameit": (0.95, 1.0)},
    "quick adult": {"tomate": (0.9, 1.15), "checkout": (0.97, 1.9), "nameit": (0.98, 0.8)},
}
DECK = load_deck("farm")


class StandIn(Bot):
    def __init__(self, name: str, seed: int) -> None:
        self.name, self.random = name, Random(seed)

    def calls(self, game: Game) -> list[tuple[float, str]]:
        accuracy, median = PEOPLE[self.name][game.key]
        wrong = [word for word in game.choices if word not in game.answers]
        words = game.answers if self.random.random() < accuracy else wrong
        return [(median * self.random.lognormvariate(0, 0.35), self.random.choice(words))]


def winners(key: str, names: tuple[str, ...], seed: int) -> tuple[str, ...]:
    """One whole game under the real referee."""
    kind, seats = GAMES[key], [Seat(name, name, bot=name) for name in names]
    bots = {
        name: (StandIn if name in PEOPLE else kind.bot)(name, seed * 10 + n)
        for n, name in enumerate(names)
    }
    options = Options(kind.round_seconds(Settings()), unattended=True)
    match = Match(kind.deal(seats, Settings(), DECK, seed), Roster(seats), options, bots=bots)
    play_out(match)
    return leaders(match.game)


def play_out(match: Match) -> None:
    now = 0.0
    while match.phase is not Phase.OVER:
        now += 5.0  # calls are ordered by their own times, so long steps change nothing
        match.hear(Heard(now, now))
        match.advance(now)
        match.shown(now)


def win_rate(key: str, name: str, rival: str, seeds: range) -> float:
    """The share of two-player games that `name` wins. A shared win counts half."""
    results = (winners(key, (name, rival), seed) for seed in seeds)
    return sum((name in won) / len(won) for won in results) / len(seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each pair of players")
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    for key, title in titles():
        print(f"\n{title:<14}" + "".join(f"{level:>10}" for level in LEVELS))
        for name in (*LEVELS[1:], *PEOPLE):
            rivals = LEVELS[: LEVELS.index(name)] if name in LEVELS else LEVELS
            rates = (win_rate(key, name, rival, seeds) for rival in rivals)
            print(f"{name:<14}" + "".join(f"{rate:>10.0%}" for rate in rates))


if __name__ == "__main__":
    main()
