"""The shipped scorers take evidence by name, for any number of players or words."""

import numpy as np
import pytest

from voicegame.hearing.fusion.weighing import fitted


@pytest.fixture(params=["speakers", "words"])
def scorer(request):
    return getattr(fitted(), request.param)


def some_evidence(scorer, rng, rows):
    return {name: rng.normal(0.3, 0.3, rows) for name in scorer.names if rng.random() < 0.8}


@pytest.mark.parametrize("rows", [2, 5, 12])
def test_the_order_of_the_rows_does_not_matter(scorer, rows):
    rng = np.random.default_rng(rows)
    evidence, order = some_evidence(scorer, rng, rows), np.roll(np.arange(rows), 1)
    odds = scorer(evidence, rows)
    assert np.ptp(odds[:, 0]) > 0.01
    reordered = {name: figures[order] for name, figures in evidence.items()}
    assert scorer(reordered, rows) == pytest.approx(odds[order], abs=1e-3)


def test_a_figure_that_is_left_out_counts_as_unknown_and_an_unfitted_one_not_at_all(scorer):
    evidence = some_evidence(scorer, np.random.default_rng(0), 4)
    spelled_out = dict.fromkeys(scorer.names, np.nan) | evidence | {"shoe size": [1, 2, 3, 4]}
    assert np.array_equal(scorer(spelled_out, 4), scorer(evidence, 4))
    assert np.isfinite(scorer({}, 1)).all()
