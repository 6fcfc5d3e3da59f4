import random
from datetime import date

import pytest

from tests.support.stored import DAY, NOON, a_player, a_round
from voicegame.storage.progress import RECENT_ROUNDS, Best, Progress, WeakCard, load_progress
from voicegame.storage.records import Run, record_rounds, record_run, rounds_of, strike_round


@pytest.fixture
def ada():
    return a_player()


def test_a_player_with_no_rounds_has_empty_progress(ada):
    assert load_progress(ada.id, "tomate") == Progress()


def test_bests_are_kept_for_each_player_game_and_level(ada):
    record_rounds(
        [
            a_round(ada, reaction=0.9, streak=4),
            a_round(ada, reaction=0.7, at=NOON + DAY, streak=1),
            a_round(ada, reaction=1.4, level=4, streak=2),
            a_round(ada, reaction=0.8, mode="bots", level=7),
            a_round(ada, reaction=0.5, game="checkout", level=1),
            a_round(a_player("Bo"), reaction=0.3),
        ]
    )
    record_run(Run(ada.id, "tomate", NOON, 3, 12, 4))
    record_run(Run(ada.id, "tomate", NOON + 1, 4, 2, 3))
    progress = load_progress(ada.id, "tomate")
    assert progress.bests == (Best(3, 0.7, 4, 12), Best(4, 1.4, 2, 2), Best(None, 0.8))
    assert progress.level == 3
    assert load_progress(ada.id, "checkout").bests == (Best(1, 0.5),)


def test_a_guess_and_a_wrong_call_are_not_right_and_set_no_record(ada):
    fast = [a_round(ada, reaction=0.199), a_round(ada, reaction=0.3, right=False)]
    record_rounds([*fast, a_round(ada, reaction=0.6)])
    progress = load_progress(ada.id, "tomate")
    assert progress.best_at(3).fastest == progress.points[0].reaction == 0.6
    assert (progress.right, progress.rounds, progress.points[0].accuracy) == (1, 3, 1 / 3)


def test_an_old_best_run_is_kept_apart_from_points(ada):
    record_rounds([a_round(ada)])
    record_run(Run(ada.id, "tomate", NOON, 3, 12, 4))
    record_run(Run(ada.id, "tomate", NOON + 1, 3, 20, 4, "farm", 4200))
    best = load_progress(ada.id, "tomate").best_at(3)
    assert (best.old_score, best.points) == (12, 4200)


def test_a_struck_round_takes_its_record_with_it(ada):
    kept, misheard = a_round(ada, streak=1), a_round(ada, reaction=0.3, streak=2)
    record_rounds([kept, misheard])
    strike_round(misheard)
    assert rounds_of(ada.id) == [kept]
    assert load_progress(ada.id, "tomate").bests == (Best(3, 1.0, 1),)


def test_the_chart_has_a_point_a_day(ada):
    record_rounds(
        a_round(ada, at=NOON + day * DAY, reaction=2 - day / 10, right=n <= day)
        for day in range(6)
        for n in range(10)
    )
    points = load_progress(ada.id, "tomate").points
    assert [point.day for point in points] == [date(2025, 3, 1 + n) for n in range(6)]
    assert [p.accuracy for p in points] == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    assert [p.reaction for p in points] == pytest.approx([2, 1.9, 1.8, 1.7, 1.6, 1.5])


def test_a_first_evening_already_has_a_chart(ada):
    record_rounds(a_round(ada, at=NOON + n, reaction=3 - n // 5) for n in range(15))
    assert [p.reaction for p in load_progress(ada.id, "tomate").points] == [3, 2, 1]


@pytest.mark.parametrize("seed", range(3))
def test_the_chart_of_a_long_history_accounts_for_every_round(ada, seed):
    chance = random.Random(seed)
    rounds = [
        a_round(ada, at=NOON + chance.randrange(400) * DAY, right=chance.random() < 0.7)
        for _ in range(900)
    ]
    record_rounds(rounds)
    points = load_progress(ada.id, "tomate").points
    assert len(points) == 24 and sum(p.rounds for p in points) == 900
    assert sum(p.rounds * p.accuracy for p in points) == pytest.approx(sum(r.right for r in rounds))


def test_a_steady_weakness_outranks_one_slip_and_leaves_the_list_once_mended(ada):
    results = [("silo", n < 3) for n in range(10)] + [("cow", False), ("horse", True)]
    record_rounds(a_round(ada, card=card, right=right) for card, right in results)
    weakest = load_progress(ada.id, "tomate").weakest
    assert weakest == (WeakCard("silo", 7, 10), WeakCard("cow", 1, 1))
    record_rounds(a_round(ada, card="silo", at=NOON + 1 + n) for n in range(RECENT_ROUNDS))
    assert load_progress(ada.id, "tomate").weakest == ()
