"""Has each bot play each level of each drill, and prints its mean points and share of passes."""

import argparse
from statistics import fmean

from voicegame.decks.reading import load_deck
from voicegame.games.catalogue import GAMES
from voicegame.games.kind import Kind
from voicegame.hearing.calls import Call, Heard
from voicegame.match.bots import LEVELS
from voicegame.match.pacing import Phase
from voicegame.match.practice.dealer import Weakness
from voicegame.match.practice.drill import WRONG_COSTS, Drill
from voicegame.match.practice.levels import Level, ladder
from voicegame.match.practice.scores import Score, score
from voicegame.match.seats import Options
from voicegame.rules.deck import Deck

HEARD_AFTER = 0.65  # seconds from the start of a word to its report
TICK = 0.1


def bots_run(kind: Kind, deck: Deck, level: Level, skill: str, seed: int) -> Score:
    """One run of the real drill, by a bot of that skill."""
    dealer = kind.dealer(deck, level.dealt_as, Weakness(), seed)
    drill = Drill(dealer, Options(round_seconds=(level.fuse or 0) * dealer.usual_seconds))
    bot = kind.bot(skill, seed)
    bot.study(drill.game)
    while drill.phase is not Phase.OVER:
        drill.ready()
        drill.shown(drill.now)
        if drill.phase is Phase.OPEN:
            game = drill.game
            _answer(drill, bot.calls(game))
            bot.round_over(game)
        else:
            _wait(drill, TICK)
    return score(drill.attempts, level.worth, dealer.usual_seconds)


def _answer(drill: Drill, calls: list[tuple[float, str]]) -> None:
    """Make the first of the calls, unless the card burns out before it. With none, pass."""
    seconds, word = calls[0] if calls else (WRONG_COSTS, "")
    limit = drill.options.round_seconds
    if limit and seconds > limit:
        _wait(drill, limit + TICK)
    elif word:
        start = drill.now + seconds
        _wait(drill, seconds + HEARD_AFTER, Call(0, word, start, start, start))
    else:
        _wait(drill, seconds)
        drill.pass_round()


def _wait(drill: Drill, seconds: float, *calls: Call) -> None:
    now = drill.now + seconds
    drill.hear(Heard(now, now, calls))
    drill.advance(now)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="of each bot at each level")
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.runs)
    deck = load_deck("farm")
    for kind in GAMES.values():
        print(f"\n{kind.rules.title:<14}{'goal':>7}" + "".join(f"{skill:>14}" for skill in LEVELS))
        for level in ladder(kind.levels(deck)):
            line = f"{kind.level_name(level.number):<14}{level.goal:>7}"
            for skill in LEVELS:
                scores = [bots_run(kind, deck, level, skill, seed) for seed in seeds]
                passed = fmean(map(level.is_passed, scores))
                line += f"{fmean(each.points for each in scores):>9.0f}{passed:>5.0%}"
            print(line)


if __name__ == "__main__":
    main()
