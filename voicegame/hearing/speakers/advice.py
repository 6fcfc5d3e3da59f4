"""What the warm-up should tell the table about the calls that it has collected.

Each check stays quiet when it has too few calls to judge by.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from voicegame.hearing.speakers.sample import Sample, unpack, unpack_all
from voicegame.hearing.speakers.space import Space
from voicegame.hearing.speakers.table import FEWEST_SAMPLES, KEPT_FROM_ENROLMENT, thinned
from voicegame.hearing.voiceprint import Voiceprint

_LEAST_MARGIN = 0.18  # 1 where calls are told apart with ease, 0 where not at all
_LEAST_FIT = 0.72  # of how alike the stored calls are among themselves


def readable(sample: Voiceprint) -> bool:
    """False for a damaged sample, or one that another version of the network made."""
    return unpack(sample) is not None


def second_voice(samples: Sequence[Voiceprint]) -> bool:
    """Whether someone else called along with these calls."""
    calls = thinned(unpack_all(samples))
    crowded = sum(max(call.tie, call.overlap) > 0.85 for call in calls)
    return crowded >= max(FEWEST_SAMPLES, len(calls) / 3)


def too_alike(samples_by_player: Mapping[str, Sequence[Voiceprint]]) -> list[tuple[str, str]]:
    """The pairs of players about whom the game would often have to ask, the worst first."""
    calls = {player: thinned(unpack_all(own)) for player, own in samples_by_player.items()}
    players = [player for player, own in calls.items() if len(own) >= 2 * FEWEST_SAMPLES]
    margins = {(a, b): margin(calls[a], calls[b]) for a, b in combinations(players, 2)}
    return sorted(
        (pair for pair in margins if margins[pair] < _LEAST_MARGIN), key=margins.__getitem__
    )


def still_fits(stored: Sequence[Voiceprint], fresh: Sequence[Voiceprint]) -> bool:
    """Whether fresh calls sound like the stored ones: if not, the player should enrol again."""
    old, new = ([call.voice for call in unpack_all(samples)] for samples in (stored, fresh))
    if len(old) < FEWEST_SAMPLES:
        return False
    if not new:
        return True
    # The first samples set the yardstick: with more of them, each would find closer neighbours.
    first = np.array(old[:KEPT_FROM_ENROLMENT])
    usual = np.sort(first @ first.T)[:, -3:-1].mean()
    return bool(np.sort(np.array(new) @ np.array(old).T)[:, -2:].mean() > _LEAST_FIT * usual)


def margin(one: Sequence[Sample], other: Sequence[Sample]) -> float:
    """By how much each call, left out in turn, scores higher for its own player."""
    scores = Space([one, other]).regression.held_back()
    lead = scores[:, 0] - scores[:, 1]
    return float(lead[: len(one)].mean() - lead[len(one) :].mean()) / 2
