"""Turns evidence into odds. scripts/training/calibrate.py trains it on simulated tables."""

from collections.abc import Sequence

import numpy as np

from voicegame.hearing.voices.evidence import SCORES
from voicegame.hearing.voices.network import WEIGHTS, load_weights
from voicegame.hearing.voices.sample import Sample
from voicegame.hearing.voices.spectra import Floats

STRANGER = 0.08  # a spectator's odds, as the judge was trained; a player without samples has 1
_USUAL_TIE = -3.0  # log odds that few calls of one clear voice exceed
_HUMILITY = 0.2  # a real shout changes a voice more than the imitated ones that trained the judge


def effort_weights() -> Floats:
    return load_weights(WEIGHTS / "judge.npz")["effort"]


def weigh(evidence: Floats, strain: float) -> tuple[Floats, Floats]:
    """Return log odds: of each player alone, and of each as half a tie.

    The judge treats all players alike: it sees one player's row, that row's distance from the
    average row, and its lead over the best of the others. `strain` is `Comparison.strain`.
    """
    weights = load_weights(WEIGHTS / "judge.npz")
    x = (in_context(evidence) - weights["centre"]) / weights["spread"]
    hidden = np.tanh(x @ weights["hidden"] + weights["hidden.bias"])
    odds = np.hstack([x, hidden]) @ weights["odds"] + weights["odds.bias"]
    odds *= 1 - _HUMILITY * strain
    return odds[:, 0], odds[:, 1]


def shifted(odds: Floats, change: Floats) -> Floats:
    """Change log odds among the players. Their sum, the case against a stranger, stays."""
    total = np.logaddexp.reduce
    return np.asarray(odds + change + total(odds) - total(odds + change), np.float32)


def roughness(players: Sequence[Sequence[Sample]]) -> Floats:
    """By how much each player's lone calls already look like a tie, in log odds.

    A rough shout, or a room that rings, passes with the network for two voices.
    """

    def highest(samples: Sequence[Sample]) -> float:
        ties = np.clip([one.tie for one in samples if one.overlap < 0.5], 1e-3, 1 - 1e-3)
        if len(ties) < 5:
            return _USUAL_TIE
        return float(np.percentile(np.log(ties / (1 - ties)), 85))

    table = highest([one for own in players for one in own])
    beyond = np.array([(table + highest(own)) / 2 - _USUAL_TIE for own in players], np.float32)
    return (0.85 * beyond).clip(-1.2, 4)


def doubt_of_tie(roughness: Floats, strain: float, overlap: float) -> Floats:
    """What to take off the log odds of each pair, for all else that makes a call look like two."""
    in_turn = np.interp(overlap, [0, 0.25, 0.7], [0, 0.25, 3.5])
    return np.asarray(np.maximum.outer(roughness, roughness) + 1.5 * strain + in_turn)


def in_context(evidence: Floats) -> Floats:
    scores = evidence[:, :SCORES]
    others = np.where(np.eye(len(scores), dtype=bool)[..., None], 0, scores)
    return np.hstack([evidence, scores - scores.mean(axis=0), scores - others.max(axis=1)])
