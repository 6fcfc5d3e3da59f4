"""The weights that ship say what made them, and fit the code that reads them."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from scripts.training import provenance
from voicegame.assets import ASSETS
from voicegame.errors import UserError
from voicegame.hearing.dsp.layers import WEIGHTS, load_weights
from voicegame.hearing.fusion.inputs import FORMS
from voicegame.hearing.fusion.scorer import Scorer

RECIPE = tomllib.loads(Path(provenance.__file__).with_name("recipe.toml").read_text("utf-8"))


def scorer(name, form=None):
    return Scorer(load_weights(WEIGHTS / f"fusion-{name}.npz"), form or FORMS[name])


def some_evidence(name, rng, rows):
    return {key: rng.normal(0.3, 0.3, rows) for key in FORMS[name].names if rng.random() < 0.8}


@pytest.mark.parametrize("stage", ["detector", "hardening", "place", "fusion"])
def test_they_were_made_by_todays_recipe_from_todays_weights(stage):
    for name in provenance.PRODUCTS[stage].files:
        about = provenance.read(WEIGHTS / f"{name}.npz")
        assert about.pop("corpus")
        assert about == provenance.expected(stage, RECIPE, WEIGHTS)


def test_the_bank_says_nothing_that_the_tests_clips_say():
    clips = (ASSETS / "clips" / "john").glob("*.ogg")
    spoken = {clip.name.partition(".")[0].replace("-", " ") for clip in clips}
    assert "four" in spoken and not spoken & set(RECIPE["bank"]["piper_words"])


@pytest.mark.parametrize("rows", [2, 5, 12])
@pytest.mark.parametrize("name", ["speakers", "words"])
def test_the_order_of_the_rows_does_not_matter(name, rows):
    evidence = some_evidence(name, np.random.default_rng(rows), rows)
    order = np.roll(np.arange(rows), 1)
    odds = scorer(name)(evidence, rows)
    assert np.ptp(odds[:, 0]) > 0.01
    reordered = {key: figures[order] for key, figures in evidence.items()}
    assert scorer(name)(reordered, rows) == pytest.approx(odds[order], abs=1e-3)


@pytest.mark.parametrize("name", FORMS)
def test_a_figure_that_is_left_out_counts_as_unknown(name):
    evidence = some_evidence(name, np.random.default_rng(0), 1)
    spelled_out = dict.fromkeys(FORMS[name].names, np.nan) | evidence
    assert np.array_equal(scorer(name)(spelled_out, 1), scorer(name)(evidence, 1))
    assert np.isfinite(scorer(name)({}, 1)).all()


def test_a_misspelt_name_is_refused():
    with pytest.raises(KeyError, match="onsett"):
        scorer("calls")({"onsett": 1}, 1)


def test_weights_for_other_evidence_are_refused_on_loading():
    form = FORMS["words"]
    with pytest.raises(UserError, match="shoe size"):
        scorer("words", form._replace(names=(*form.names, "shoe size")))
