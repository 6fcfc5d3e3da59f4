"""Plays families of stand-ins under the real referee: a little one's share, and a game's length.

The stand-ins are assumptions about people, not measurements of any.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from voicegame.games.catalogue import GAMES, titles
from voicegame.games.kind import BEFORE_THE_FIRST_CARD
from voicegame.games.modes import CHILDRENS_TIMER, Mode, is_for_children
from voicegame.match import pacing
from voicegame.match.bots import Bot
from voicegame.match.match import Match
from voicegame.match.roster import Roster
from voicegame.match.seats import Options, Seat
from voicegame.match.verdict import Reason
from voicegame.rules.game import Game, leaders
from voicegame.storage.settings import Settings

from .bots import DECK, PEOPLE, play_out

# For each game: the share of calls that are right, and their median time in seconds.
FAMILY = PEOPLE | {
    "little one": {"tomate": (0.5, 3.5), "checkout": (0.7, 6.5), "nameit": (0.7, 2.5)},
    "slower one": {"tomate": (0.4, 4.5), "checkout": (0.6, 8.5), "nameit": (0.6, 3.5)},
}
USUAL = ("little one", "child", "adult", "adult")
TABLES = (
    USUAL,
    ("slower one", "child", "adult", "adult"),
    ("little one", "adult"),
    ("little one", "little one", "adult", "quick adult"),
)
ON_THE_SIGNAL = 0.3  # seconds from the end of a wait to a call that was held back
A_WORD = 0.6  # from the start of a call to its verdict
TRIES = 3


class Relative(Bot):
    """Thinks during a wait, and tries again after a wrong call."""

    match: Match

    def __init__(self, seat: Seat, seed: int) -> None:
        self._seat, self._random = seat, Random(seed)

    def calls(self, game: Game) -> list[tuple[float, str]]:
        accuracy, median = FAMILY[self._seat.sign][game.key]
        random, calls = self._random, list[tuple[float, str]]()
        assert self.match.referee
        seconds = -self.match.referee.waits[self._seat.name]  # the match adds it again
        wrong = [word for word in game.choices if word not in game.answers]
        for _ in range(TRIES):
            held_back = ON_THE_SIGNAL * random.lognormvariate(0, 0.5)
            seconds = max(held_back, seconds + median * random.lognormvariate(0, 0.35))
            if random.random() < accuracy:
                return [*calls, (seconds, random.choice(game.answers))]
            calls.append((seconds, random.choice(wrong)))
        return calls


@dataclass(frozen=True)
class Figures:
    """The first three are those of the first seat. `offered` is the length that the lobby shows."""

    games_won: float
    rounds_won: float
    knocked_out: float
    minutes: float
    offered: float


def play(key: str, mode: Mode, people: Sequence[str], marked: bool, seed: int) -> Figures:
    kind = GAMES[key]
    seats = [
        Seat(f"{who} {n}", who, bot=who, little=marked and who == people[0])
        for n, who in enumerate(people)
    ]
    bots = {seat.name: Relative(seat, seed * 10 + n) for n, seat in enumerate(seats)}
    timer = kind.round_seconds(Settings()) * (
        CHILDRENS_TIMER if is_for_children(mode, seats) else 1
    )
    options = Options(timer, unattended=True, allowance=kind.allowance)
    deal = kind.in_mode(kind.deal(seats, Settings(), DECK, seed), mode)
    match = Match(deal, Roster(seats), options, bots=bots)
    for bot in bots.values():
        bot.match = match
    play_out(match)
    verdicts, first, winners = match.history.verdicts, seats[0].name, leaders(match.game)
    seconds = BEFORE_THE_FIRST_CARD
    for verdict in verdicts:
        calls = [note.call.start - verdict.revealed_at for note in verdict.notes]
        timed_out = verdict.decision.reason is Reason.TIME_UP
        won_at = [call.start - verdict.revealed_at for call in verdict.right_calls[:1]]
        seconds += timer if timed_out else max(won_at or calls, default=0) + A_WORD
        seconds += pacing.verdict_seconds(verdict, 1) + fmean(pacing.BEAT)
    won = [first in v.decision.winners for v in verdicts if v.decision.winners]
    is_out, offered = first not in match.game.playing, kind.seconds(deal, seats)
    share = (first in winners) / len(winners)
    return Figures(share, fmean(won or [0]), is_out, seconds / 60, offered / 60)


def figures(key: str, mode: Mode, people: Sequence[str], marked: bool, seeds: range) -> Figures:
    games = [vars(play(key, mode, people, marked, seed)).values() for seed in seeds]
    return Figures(*map(fmean, zip(*games, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    rows = [(mode, USUAL, marked) for marked in (False, True) for mode in Mode]
    for key, title in titles():
        print(f"\n{title}: games and rounds won by the first seat, its knock-outs, and minutes")
        for mode, people, marked in rows + [(Mode.QUICK, table, True) for table in TABLES[1:]]:
            found = figures(key, mode, people, marked, seeds)
            print(
                f"{mode:<8} {', '.join(people):<44} {'marked' if marked else '':<7}"
                f"{found.games_won:>5.0%}{found.rounds_won:>5.0%}{found.knocked_out:>5.0%}"
                f"{found.minutes:>5.1f} (the lobby says {found.offered:.1f})",
                flush=True,
            )


if __name__ == "__main__":
    main()
