import random
from itertools import pairwise
from statistics import fmean

import pytest

from scripts.benchmarks.bots import DECK
from scripts.benchmarks.levels import bots_run
from voicegame.games.catalogue import GAMES
from voicegame.match import bots
from voicegame.match.practice.levels import ladder, nearest, next_level
from voicegame.match.practice.scores import Attempt, points_by, score

LEVELS = ladder(range(3, 8))


def run(results, seconds=1.5, worth=100):
    attempts = [Attempt("a", "a", right, seconds, at) for at, right in enumerate(results, 1)]
    return score(attempts, worth, usual_seconds=1.5)


def test_a_card_earns_its_worth_and_up_to_as_much_again_for_speed_and_for_a_streak():
    assert [run([True], seconds).points for seconds in (0.45, 2.25, 4.5, 9)] == [190, 150, 100, 100]
    assert [run([True] * cards, 9).gained for cards in (1, 2, 11, 30)] == [100, 110, 200, 200]
    assert run([True, True, False, True], 9).points == 100 + 110 + 100


@pytest.mark.parametrize("seed", range(20))
def test_being_quicker_or_mending_a_miss_always_earns_more(seed):
    chance = random.Random(seed)
    results = [True, False, *(chance.random() < 0.7 for _ in range(20))]
    seconds = chance.uniform(0.5, 4)
    points = run(results, seconds).points
    assert run(results, seconds - 0.1).points > points
    assert run([True, True, *results[2:]], seconds).points > points


def test_a_runs_course_gives_its_points_at_any_moment():
    course = run([True, False, True], 9).course
    assert [points_by(course, at) for at in (0.9, 1, 2.5, 30)] == [0, 100, 100, 200]


def test_the_ladder_goes_on_past_the_printed_game_with_ever_less_time_and_higher_goals():
    assert [level.dealt_as for level in LEVELS] == [3, 4, 5, 6, 7] + [7] * 5
    fuses, goals = [level.fuse for level in LEVELS[5:]], [level.goal for level in LEVELS]
    assert fuses == sorted(set(fuses), reverse=True) and goals == sorted(set(goals))


def test_a_level_that_a_small_deck_lacks_gives_way_to_the_next_below():
    small = ladder(range(3, 5))
    assert [nearest(small, number).number for number in (None, 4, 7, 102)] == [3, 4, 4, 102]


@pytest.mark.parametrize(
    ("results", "step"),
    [
        ([True] * 12, 1),
        ([True] * 5, 0),  # too few points
        ([True] * 14 + [False] * 4, 0),  # enough points, too many misses
        ([False] * 4, 0),
        ([True] + [False] * 4, -1),
    ],
)
def test_a_level_is_passed_by_points_and_accuracy_and_lost_by_misses(results, step):
    level = LEVELS[2]
    assert next_level(LEVELS, level, run(results, worth=level.worth)) == LEVELS[2 + step]


def test_the_ladder_has_two_ends():
    assert next_level(LEVELS, LEVELS[0], run([False] * 6)) == LEVELS[0]
    assert next_level(LEVELS, LEVELS[-1], run([True] * 30, worth=999)) == LEVELS[-1]


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_each_level_puts_the_bots_in_their_order_and_the_last_is_beyond_the_expert(kind):
    for level in ladder(kind.levels(DECK)):
        runs = [
            [bots_run(kind, DECK, level, skill, seed) for seed in range(8)] for skill in bots.LEVELS
        ]
        points = [fmean(each.points for each in own) for own in runs]
        assert all(worse < better or not better for worse, better in pairwise(points)), level
    assert points[-1] > 0 and not any(map(level.is_passed, runs[-1]))


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_the_last_level_can_be_passed_at_a_human_speed(kind, monkeypatch):
    def calls(bot, game):
        return [(1.2 if game.key == "checkout" else 0.6, game.answers[0])]

    monkeypatch.setattr(kind.bot, "calls", calls)
    level = ladder(kind.levels(DECK))[-1]
    assert level.is_passed(bots_run(kind, DECK, level, "expert", 1))
