"""Spaced repetition, from stored rounds to the words that are due."""

import random
import time

import pytest

from tests.support.stored import DAY, NOON, a_player, a_round
from voicegame.storage.history import load_history
from voicegame.storage.records import Result, Run, record_rounds, record_run, strike_round

WORDS = ["horse", "cow", "silo"]


@pytest.fixture
def ada():
    return a_player()


@pytest.fixture
def on_day(ada, monkeypatch):
    def history(day, deck="farm"):
        with monkeypatch.context() as moved:
            moved.setattr(time, "time", lambda: NOON + day * DAY)
            return load_history(ada.id, deck, {"tomate": deck})

    return history


def test_a_word_that_is_always_right_comes_back_ever_more_rarely_and_becomes_known(ada, on_day):
    record_rounds([a_round(ada)])
    assert on_day(0).memory.known(WORDS) == []
    day, gaps = 0, []
    for _ in range(4):
        memory = on_day(day).memory
        gaps.append(next(days for days in range(999) if memory.due(in_days=days)))
        day += gaps[-1]
        assert on_day(day - 1).memory.due() == [] and on_day(day).memory.due() == ["horse"]
        record_rounds([a_round(ada, at=NOON + day * DAY)])
    assert gaps == sorted(set(gaps)) and gaps[0] <= 3 and gaps[-1] > 60
    assert on_day(day).memory.known(WORDS) == ["horse"]
    assert on_day(day).memory.new(WORDS) == ["cow", "silo"]
    assert on_day(day + 9000).memory.known(WORDS) == []


def test_a_missed_word_is_due_until_it_is_right_and_then_again_the_next_day(ada, on_day):
    record_rounds([a_round(ada, right=False), a_round(ada, card="cow")])
    assert on_day(0).memory.due() == ["horse"]
    record_rounds([a_round(ada, at=NOON + 9)])
    assert on_day(0).memory.due() == [] and on_day(1).memory.due() == ["horse"]
    assert on_day(3).memory.due() == ["horse", "cow"]


def test_what_says_nothing_of_the_memory_is_left_out(ada, on_day):
    misheard = a_round(ada, right=False)
    record_rounds(
        [
            misheard,
            a_round(ada, mode="party", result=Result.SILENT, reaction=None, taken=True),
            a_round(ada, level=103, result=Result.SILENT, reaction=None),
            a_round(ada, reaction=0.1),
            a_round(ada, deck="French"),
            a_round(ada, at=NOON + 30 * DAY),  # by a clock that was wrong
            a_round(a_player("Bo")),
        ]
    )
    strike_round(misheard)
    assert on_day(0).memory.new(WORDS) == WORDS
    assert on_day(0, "French").memory.new(WORDS) == ["cow", "silo"]


def test_days_in_a_row_last_until_a_whole_day_is_missed(ada, on_day):
    record_rounds(a_round(ada, at=NOON + day * DAY) for day in (0, 2, 3, 4))
    assert [on_day(day).days_in_a_row for day in (4, 5, 6)] == [3, 3, 0]


@pytest.mark.parametrize("seed", range(3))
def test_the_best_runs_are_each_players_best_at_each_level_with_this_deck(ada, on_day, seed):
    chance, players = random.Random(seed), [ada.id, a_player("Bo").id]
    best = {}
    for n, points in enumerate(chance.sample(range(1, 9999), 20)):
        player, level = chance.choice(players), chance.choice([3, 101])
        run = Run(player, "tomate", NOON + n, level, 5, level, "farm", points, ((1.5, points),))
        record_run(run)
        best[player, level] = max(best.get((player, level), run), run, key=lambda r: r.points)
    record_run(Run(ada.id, "tomate", NOON - 1, 4, 99, 4))
    record_run(Run(ada.id, "tomate", NOON - 2, 3, 99, 4, "French", 99_999))
    assert on_day(0).best_runs["tomate"] == sorted(best.values(), key=lambda run: -run.points)
