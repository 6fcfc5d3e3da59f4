"""What the listener takes for usual at a table."""

from math import isnan

from voicegame.hearing.fusion.context import RECENT, Norms


def test_a_calibration_holds_only_until_a_call_is_heard():
    assert isnan(Norms(None).level)
    norms = Norms(-10)
    assert norms.level == -10
    norms.levels[None].note(-30)
    assert norms.level == -30


def test_one_scream_does_not_move_the_usual_level_but_a_quieter_evening_does():
    norms = Norms(None)
    norms.levels[None].values.extend([-20] * 50 + [0])
    assert norms.level == -20
    norms.levels[None].values.extend([-35] * RECENT)
    assert norms.level == -35
