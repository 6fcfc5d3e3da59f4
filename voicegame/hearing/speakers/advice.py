"""What the warm-up should tell the table about the calls that it has collected.

Each check stays quiet when it has too few calls to judge by.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from voicegame.hearing.speakers.sample import Sample, unpack, unpack_all
from voicegame.hearing.speakers.space import Space, effort_of
from voicegame.hearing.speakers.table import FEWEST_SAMPLES, KEPT_FROM_ENROLMENT, thinned

_ONE_VOICE = 0.17  # however one person's calls are split, the halves are nearly always more alike
_LEAST_MARGIN = 0.18  # 1 where calls are told apart with ease, 0 where not at all
_LEAST_FIT = 0.72  # of how alike the stored calls are among themselves


def readable(sample: bytes) -> bool:
    """False for a damaged sample, or one that another version of the network made."""
    return unpack(sample) is not None


def second_voice(samples: Sequence[bytes], indoor: int = 0) -> bool:
    """Whether someone else joined in with these calls, or made some of them.

    The first `indoor` calls are not compared with the shouts: to those they are another voice.
    """
    calls = thinned(unpack_all(samples))
    crowded = sum(max(call.tie, call.overlap) > 0.85 for call in calls)
    joined_in = crowded >= max(FEWEST_SAMPLES, len(calls) / 3)
    return joined_in or _cohesion(calls[indoor:]) < _ONE_VOICE


def too_alike(samples_by_player: Mapping[str, Sequence[bytes]]) -> list[tuple[str, str]]:
    """The pairs of players about whom the game would often have to ask, the worst first."""
    calls = {player: thinned(unpack_all(own)) for player, own in samples_by_player.items()}
    players = [player for player, own in calls.items() if len(own) >= 2 * FEWEST_SAMPLES]
    margins = {(a, b): margin(calls[a], calls[b]) for a, b in combinations(players, 2)}
    return sorted(
        (pair for pair in margins if margins[pair] < _LEAST_MARGIN), key=margins.__getitem__
    )


def still_fits(stored: Sequence[bytes], fresh: Sequence[bytes]) -> bool:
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


def _cohesion(calls: Sequence[Sample]) -> float:
    """How alike the two least alike groups of calls are, allowing for a change of effort."""
    count = len(calls)
    if count < 2 * FEWEST_SAMPLES:
        return 1.0
    embeddings = np.array([call.person for call in calls])
    efforts = np.array([effort_of(call) for call in calls])
    likeness = embeddings @ embeddings.T
    least = 1.0
    for axis in np.linalg.svd(embeddings - embeddings.mean(axis=0), full_matrices=False)[0].T[:3]:
        for size in range(FEWEST_SAMPLES, count - FEWEST_SAMPLES + 1):
            group = np.argsort(np.argsort(axis)) < size
            between = likeness[np.ix_(group, ~group)].mean()
            change = abs(efforts[group].mean() - efforts[~group].mean())
            least = min(least, float(between + 0.2 * change))
    return least
