"""Scores a list of words, each said alone, as Vosk's search would."""

import struct
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from voicegame.match.pronunciation import pronunciation

from .phones import SILENCES, units_of

_PHONES = """AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH
    UW V W Y Z ZH""".split()  # noqa: SIM905
TEMPERATURE = 1.7  # Vosk's scores are this much surer than they should be
_SILENCE = 1
_BEGINS, _ENDS, _INSIDE, _ALONE = range(4)  # a phone's place in its word


def _phones(word: str) -> list[int]:
    """The model's numbers for the phones of a word, and for the silence after it."""
    names = pronunciation(word) or () if word else ()
    places = [_BEGINS, *[_INSIDE] * (len(names) - 2), _ENDS] if len(names) > 1 else [_ALONE]
    numbers = (SILENCES + 1 + 4 * _PHONES.index(name) for name in names)
    return [number + place for number, place in zip(numbers, places, strict=False)] + [_SILENCE]


def _units_after(graph: bytes, phone_of: np.ndarray) -> dict[tuple[int, int], int]:
    """Which unit each phone is after each other. Only the search graph, `HCLr.fst`, says so."""
    header = graph.index(b"const") + len(b"const") + 4 + len(b"standard")
    state_count, arc_count = struct.unpack_from("<24xqq", graph, header)
    states = np.frombuffer(graph, "<u4", 5 * state_count, header + 40).reshape(-1, 5)
    arcs = np.frombuffer(graph, "<i4", 4 * arc_count, header + 40 + states.nbytes).reshape(-1, 4)
    origins = np.repeat(np.arange(state_count), states[:, 2])
    begin, skip, last = defaultdict(set), defaultdict(set), {}
    for origin, label, target in zip(origins.tolist(), *arcs[:, ::3].T.tolist(), strict=True):
        if not 0 < label <= 2 * len(phone_of):
            skip[origin].add(target)
        elif label % 2:  # a unit goes on
            last[origin] = int(phone_of[label // 2])
        else:
            begin[origin].add(label // 2 - 1)
    reached, waiting = set(last.items()), list(last.items())
    while waiting:
        state, phone = waiting.pop()
        new = {(target, phone) for target in skip[state]} - reached
        reached |= new
        waiting += new
    return {(phone, int(phone_of[unit])): unit for state, phone in reached for unit in begin[state]}


class Lexicon:
    """`shares` says how common each word is. All have a pronunciation but "", which is silence."""

    def __init__(self, model: bytes, graph: bytes, shares: Mapping[str, float]) -> None:
        self._priors = torch.tensor(list(shares.values())).log()
        phone_of, begin, go_on = units_of(model)
        units_after = _units_after(graph, phone_of)
        # Words that open alike share their first nodes. Node 0 is the silence before them all.
        nodes: dict[tuple[int, int], int] = {}
        parents, units, ends = [0], [0], []
        for word in shares:
            node, before = 0, _SILENCE
            for phone in _phones(word):
                if (node, phone) not in nodes:
                    nodes[node, phone] = len(units)
                    parents.append(node)
                    units.append(0 if phone == _SILENCE else units_after[before, phone])
                node, before = nodes[node, phone], phone
            ends.append(node)
        self._parents, self._ends = torch.tensor(parents), torch.tensor(ends)
        self._begin, self._go_on = torch.from_numpy(begin[units]), torch.from_numpy(go_on[units])

    def surprise(self, sounds: Tensor, words: Tensor) -> Tensor:
        """The loss on each clip, given its word's place.

        With the priors, a pupil gains nothing by favouring a word. Some labels are wrong, so a word
        that is far from heard counts for less.
        """
        odds = self.scores(sounds) / TEMPERATURE + self._priors
        return torch.log1p(functional.cross_entropy(odds, words, reduction="none") / 6)

    def scores(self, sounds: Tensor) -> Tensor:
        """The log-likelihood of each word (clips, words), for scores (clips, steps, `SOUNDS`)."""
        by_step = sounds.permute(1, 2, 0).contiguous().unbind()
        totals = functional.pad(
            torch.zeros(1, len(sounds)), (0, 0, 0, len(self._parents) - 1), value=-1e4
        )
        for step in by_step:
            totals = torch.maximum(
                totals.index_select(0, self._parents) + step.index_select(0, self._begin),
                totals + step.index_select(0, self._go_on),
            )
        return totals.index_select(0, self._ends).T
