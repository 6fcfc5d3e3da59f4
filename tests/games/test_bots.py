from dataclasses import replace
from itertools import pairwise
from statistics import median

import pytest

from scripts.benchmarks.bots import DECK, win_rate
from voicegame.games.catalogue import GAMES
from voicegame.games.tomate.bot import TomateBot
from voicegame.match.bots import LEVELS
from voicegame.match.seats import Seat
from voicegame.rules.actions import Judgement, Win
from voicegame.rules.tomate import Tomate
from voicegame.storage.settings import Settings

SEEDS = range(500, 520)
every_game = pytest.mark.parametrize("game", GAMES)


def rounds(key, level, games=15):
    """Each position of some games, with what a bot calls in it."""
    for seed in range(games):
        names = ("a", "b")
        game = GAMES[key].deal([Seat(name, name) for name in names], Settings(), DECK, seed)
        bot = GAMES[key].bot(level, seed)
        bot.study(game)
        while not game.over:
            yield game, bot.calls(game)
            before, (game, _) = game, game.apply(Win((names[len(game.pile) % 2],), game.answers[0]))
            bot.round_over(before)


@every_game
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(game, weaker, stronger):
    assert win_rate(game, stronger, weaker, SEEDS) >= 0.75


@every_game
def test_a_child_beats_the_beginner_and_an_adult_rarely_beats_the_expert(game):
    assert win_rate(game, "child", LEVELS[0], SEEDS) >= 0.7
    assert win_rate(game, "adult", LEVELS[-1], SEEDS) <= 0.15


@every_game
def test_better_bots_are_quicker_and_err_less_but_all_err_and_hesitate(game):
    speeds, errors = [], []
    for level in LEVELS:
        firsts = [(calls[0][0], calls[0][1] in at.answers) for at, calls in rounds(game, level)]
        times = [seconds for seconds, right in firsts if right]
        speeds.append(median(times))
        errors.append(1 - len(times) / len(firsts))
        assert min(times) > 0.3 and max(times) > 1.8 * median(times)
    assert speeds == sorted(speeds, reverse=True)
    assert errors == sorted(errors, reverse=True) and errors[-1] > 0


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_calls_are_legal_in_order_and_the_same_for_the_same_seed(game, level):
    played = list(rounds(game, level, games=3))
    assert played == list(rounds(game, level, games=3))
    for position, calls in played:
        assert calls and calls == sorted(calls)
        assert all(position.judge(word) is not Judgement.NO_CALL for _, word in calls)
        assert calls[-1][1] in position.answers if game == "checkout" else len(calls) == 1


def test_a_bot_answers_from_memory_and_cannot_see_the_hidden_card():
    seen = Tomate.deal(DECK, ("a", "b"), 1)
    other = next(word for word in seen.choices if word not in seen.answers)
    swapped = replace(seen, hidden=tuple(other if w in seen.answers else w for w in seen.hidden))
    for seed in range(20):
        bots = [TomateBot("expert", seed) for _ in range(2)]
        for bot in bots:
            bot.study(seen)
        assert bots[0].calls(seen) == bots[1].calls(swapped)


def test_a_card_is_forgotten_as_the_rounds_go_by():
    game = Tomate.deal(DECK, ("a", "b"), 1)
    elsewhere = replace(game, pile=(next(c for c in game.pile if game.topic_of(c) != game.topic),))

    def recalled(after_rounds):
        for seed in range(200):
            bot = TomateBot("casual", seed)
            bot.study(game)
            for _ in range(after_rounds):
                bot.round_over(elsewhere)
            yield bot.calls(game)[0][1] in game.answers

    assert sum(recalled(0)) > sum(recalled(20)) + 40
