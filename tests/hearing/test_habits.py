"""What the listener takes for usual at a table."""

from math import isnan

from voicegame.hearing.context import RECENT, Habits


def test_a_calibration_holds_only_until_a_call_is_heard():
    assert isnan(Habits(None).level)
    habits = Habits(-10)
    assert habits.level == -10
    habits.levels[None].values.append(-30)
    assert habits.level == -30


def test_one_scream_does_not_move_the_usual_level_but_a_quieter_evening_does():
    habits = Habits(None)
    habits.levels[None].values.extend([-20] * 50 + [0])
    assert habits.level == -20
    habits.levels[None].values.extend([-35] * RECENT)
    assert habits.level == -35
