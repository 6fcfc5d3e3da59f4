"""Every sequence of phones that Vosk could hear, so that a pupil is judged on whole readings.

The model's scores mean little frame by frame: they were trained to be summed along such paths.
"""

import numpy as np
import torch
from torch import Tensor

SOUNDS = 2208
SILENCES = 10  # two, each with five places in a word; the other phones have four
_LEAK = 1e-5


def units_of(model: bytes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each of the model's units: its phone, the sound that begins it, and the one to go on."""
    first = model.index(b"<Tuples> ") + len(b"<Tuples> ") + 5
    numbers = np.frombuffer(model[first : model.index(b"</Tuples>")], "i1, <i4")["f1"]
    phone, _, begin, go_on = numbers.reshape(-1, 4).T.astype(np.int64)
    return phone, begin, go_on


class Phones:
    """A unit is a phone after certain others. It has one sound to begin, and one to go on.

    `heard` are the likeliest sounds of some speech (clips, steps), and show what may follow what.
    """

    def __init__(self, model: bytes, heard: Tensor) -> None:
        phone, begin, go_on = units_of(model)
        phone = np.where(phone <= SILENCES, 0, (phone - SILENCES + 3) // 4)
        phone, begin, go_on = np.unique([phone, begin, go_on], axis=1)
        phone_of = np.zeros(SOUNDS, np.int64)
        phone_of[begin] = phone_of[go_on] = phone
        counts = np.zeros((phone.max() + 1, SOUNDS))
        np.add.at(counts, (phone_of[heard[:, :-1].numpy()], heard[:, 1:].numpy()), 1)
        follows = counts[:, begin] / np.bincount(begin)[begin] + 0.002
        self._follows = torch.tensor(follows / follows.sum(axis=1, keepdims=True)).float()
        self._phones = torch.eye(len(counts))[phone]
        self._sounds = torch.from_numpy(np.append(begin, go_on))

    def total(self, scores: Tensor) -> Tensor:
        """The log of all readings' likelihoods together, for scores (clips, steps, `SOUNDS`)."""
        return self._total(self._by_unit(scores))

    def _by_unit(self, scores: Tensor) -> Tensor:
        """Each unit's score to begin, and then each one's to go on."""
        return scores.clamp(max=30).index_select(-1, self._sounds)

    def _total(self, by_unit: Tensor) -> Tensor:
        odds = by_unit.exp()
        units = (self._phones[:, 0] / self._phones[:, 0].sum()).expand(len(odds), -1)
        sums = []
        for step in odds.unbind(1):
            begin, go_on = step.chunk(2, -1)
            units = ((units @ self._phones + _LEAK) @ self._follows) * begin + units * go_on
            sums.append(units.sum(-1, keepdim=True))
            units = units / sums[-1]
        return torch.cat(sums, -1).log().sum(-1)

    def occupancy(self, teacher: Tensor, steps: Tensor) -> Tensor:
        """The teacher's chance of each sound, at those of its `steps` (clips, steps).

        Where a step is taken again, the unit that began in it goes on.
        """
        by_unit = self._by_unit(teacher).detach().requires_grad_()
        [chances] = torch.autograd.grad(self._total(by_unit).sum(), by_unit)
        begin, go_on = chances.take_along_dim(steps[..., None], 1).chunk(2, -1)
        again = (steps.diff(prepend=steps[:, :1] - 1) == 0)[..., None]
        chances = torch.cat([begin * ~again, go_on + begin * again], -1)
        return torch.zeros_like(teacher).index_add_(-1, self._sounds, chances)

    def surprise(self, pupil: Tensor, occupancy: Tensor) -> Tensor:
        """The cross-entropy of the pupil's chances of each reading by clip, up to a constant."""
        return self.total(pupil) - (occupancy * pupil).sum((1, 2))
