"""Plays the bots against each other, and against stand-ins for people, and prints who wins.

The stand-ins are assumptions about a child and an adult, not measurements of any.
"""

import argparse
from dataclasses import dataclass
from random import Random

from voicegame.hearing.calls import Heard
from voicegame.match.bots import LEVELS, make_bot
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.seats import Bot, Options, Seat
from voicegame.rules.checkout import Checkout
from voicegame.rules.deck import Deck, Item, Topic
from voicegame.rules.game import TITLES, Game, leaders
from voicegame.rules.tomate import Tomate

# For each game: the share of first calls that are right, and their median time in seconds.
PEOPLE = {
    "child": {"tomate": (0.6, 3.0), "checkout": (0.9, 6.0)},
    "adult": {"tomate": (0.8, 1.5), "checkout": (0.95, 2.8)},
    "quick adult": {"tomate": (0.9, 1.15), "checkout": (0.97, 1.9)},
}
ROUND_SECONDS = {"tomate": 8.0, "checkout": 20.0}
DECK = Deck(
    "numbered",
    tuple(Topic(str(t), tuple(Item(f"{t}-{n}") for n in range(7))) for t in range(7)),
)


@dataclass
class StandIn:
    name: str
    random: Random

    def study(self, game: Game) -> None:
        pass

    def calls(self, game: Game) -> list[tuple[float, str]]:
        accuracy, median = PEOPLE[self.name][game.key]
        wrong = [word for word in game.choices if word not in game.answers]
        words = game.answers if self.random.random() < accuracy else wrong
        return [(median * self.random.lognormvariate(0, 0.35), self.random.choice(words))]

    def round_over(self, before: Game, after: Game) -> None:
        pass


def player(name: str, seed: int) -> Bot:
    return StandIn(name, Random(seed)) if name in PEOPLE else make_bot(name, seed)


def winners(key: str, names: tuple[str, ...], seed: int) -> tuple[str, ...]:
    """One whole game under the real referee."""
    game = Tomate.deal(DECK, names, seed) if key == Tomate.key else Checkout.deal(names, seed)
    bots = {name: player(name, seed * 10 + n) for n, name in enumerate(names)}
    seats = [Seat(name, name, bot=name) for name in names]
    match = Match(game, seats, Options(ROUND_SECONDS[key], unattended=True), bots=bots)
    now = 0.0
    while match.phase is not Phase.OVER:
        now += 5.0  # calls are ordered by their own times, so long steps change nothing
        match.hear(Heard(now, now))
        match.advance(now)
        match.shown(now)
    return leaders(match.game)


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
    for key, title in TITLES.items():
        print(f"\n{title:<14}" + "".join(f"{level:>10}" for level in LEVELS))
        for name in (*LEVELS[1:], *PEOPLE):
            rivals = LEVELS[: LEVELS.index(name)] if name in LEVELS else LEVELS
            rates = (win_rate(key, name, rival, seeds) for rival in rivals)
            print(f"{name:<14}" + "".join(f"{rate:>10.0%}" for rate in rates))


if __name__ == "__main__":
    main()
