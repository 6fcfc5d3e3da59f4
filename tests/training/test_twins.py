"""Each network that training exports computes in numpy what it computed in PyTorch."""

import numpy as np
import pytest
import torch

from scripts.training.networks.detector import Detector
from scripts.training.networks.encoder import Encoder
from scripts.training.networks.extractor import Extractor
from scripts.training.networks.layers import matrices
from scripts.training.networks.scorer import Scorer
from tests.support.callers import alone, outputs_at
from voicegame.hearing.detection.features import Features
from voicegame.hearing.detection.network import LAG, Tracker, Trunk
from voicegame.hearing.dsp.filter_bank import BANDS
from voicegame.hearing.fusion import scorer
from voicegame.hearing.speakers import encoder
from voicegame.hearing.words import extraction


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def disturbed(network):
    """No weight or statistic keeps a first value, such as 0, that would hide a mistake."""
    for name, values in network.state_dict().items():
        if values.is_floating_point():
            values += (
                0.2 * torch.rand_like(values) if "var" in name else 0.02 * torch.randn_like(values)
            )
    return network.eval()


def arrays(tensors):
    return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def assert_same(numpy_side, torch_side):
    assert np.ptp(numpy_side) > 0.001
    np.testing.assert_allclose(numpy_side, torch_side.numpy(), rtol=1e-3, atol=1e-4)


def test_the_detector_step_by_step_agrees():
    network, views = disturbed(Detector()), Features().push(alone("john", "four"))
    states, onsets, counts = network(torch.from_numpy(views)[None])
    weights = arrays(matrices(network))
    trunk = Trunk(weights)
    pieces = [trunk.run(piece) for piece in np.split(views, [1, 2, 5, 30])]
    own_states, own_onsets, own_counts = map(np.concatenate, zip(*pieces, strict=True))
    assert_same(np.array(own_states), states[0])
    assert_same(np.ravel(own_onsets[LAG:]), onsets[0].sigmoid())
    assert_same(np.array(own_counts[LAG:]), counts[0].softmax(-1))
    progress = list(map(Tracker(weights).step, own_states[20:]))
    assert_same(np.array(progress), network.track(states[:, 20:])[0].sigmoid())


def test_the_encoder_agrees():
    network, views = disturbed(Encoder()), encoder.views(alone("cori", "six")[3000:][:11_552])
    embeddings, verdicts, frames = network(*(torch.from_numpy(view)[None] for view in views))
    own = encoder.run(arrays(matrices(network)), *views)
    assert_same(np.r_[own.voice, own.person], embeddings[0])
    assert_same(np.r_[own.tie, own.fresh], verdicts[0, :2].sigmoid())
    assert_same(own.mask, frames[0, :, :BANDS].sigmoid())


def test_the_extractor_agrees():
    network, outputs = disturbed(Extractor()), outputs_at(alone("linda", "two"))
    gains = network(torch.from_numpy(extraction.view(outputs))[None])
    assert_same(extraction.gains(arrays(matrices(network)), outputs), gains[0])


def test_a_scorer_agrees_whatever_padding_it_was_trained_with():
    evidence, scales = (
        {"a": [0.2, np.nan, -1], "b": 3},
        np.float32([[0, 1], [1, 2], [0, 1]]),
    )
    x = scorer.standardised(scorer.table(evidence, "abc", 3), scales, compares=True)
    network = disturbed(Scorer(x.shape[1], 2))
    padded = torch.from_numpy(np.pad(x, ((0, 2), (0, 0))))
    odds = network(padded[None], torch.arange(5)[None] < 3).mean(0)[0, :3]
    assert_same(scorer.networks(arrays(network.arrays()), x), odds)
