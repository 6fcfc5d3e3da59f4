"""Trains the extractor and the adaptation of Vosk's model together.

The teacher is Vosk's model as it ships, hearing a calm voice with no room. The pupil is the
adapted model, hearing what the extractor lets through of the same words at a party. Where a lesson
is a labelled word, the pupil must choose that word among all the others instead.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.hearing.dsp.filter_bank import WINDOW
from voicegame.hearing.speakers.encoder import LEAD_FRAMES, encode
from voicegame.hearing.words import extraction, levelling
from voicegame.hearing.words.adaptation import ADAPTATION
from voicegame.hearing.words.extraction import EXTRACTOR
from voicegame.hearing.words.preparation import WEIGHTS_FILE

from . import fitting, lessons
from .lexicon import Lexicon
from .mixtures import Mixer
from .networks import acoustic
from .networks.acoustic import MEL_FILTERS, Acoustic
from .networks.extractor import Extractor
from .networks.layers import export, matrices
from .phones import Phones
from .scenes import Stock

SKIPPED = 5  # of the frames before the mark
TRAILING = 9  # frames of hiss after the sound

_TONE = torch.from_numpy(levelling.TONE**2)
_HISS = acoustic.power(torch.from_numpy(np.tile(levelling.HISS, 3))) @ MEL_FILTERS


def _power(sounds: list[np.ndarray], scales: list[float]) -> Tensor:
    sound = torch.from_numpy(np.array(sounds)) * torch.tensor(scales)[:, None]
    margin = (WINDOW - acoustic.FRAME) // 2
    return acoustic.power(sound[:, margin:-margin])[:, SKIPPED:] * _TONE


def _on_hiss(power: Tensor) -> Tensor:
    mels = functional.pad(power @ MEL_FILTERS, (0, 0, 0, TRAILING))
    return mels + _HISS[torch.randint(100, (len(mels), 1)) + torch.arange(mels.shape[1])]


def _loudness(mels: Tensor) -> Tensor:
    return (mels + 30 * _HISS.mean(0)).log()


def _sounds_of_speech(mixer: Mixer, teacher: Acoustic, count: int) -> Tensor:
    talks = [mixer.talk() for _ in range(count)]
    with torch.no_grad():
        return teacher.likeliest(_on_hiss(_power(talks, [3000] * len(talks))))


def make_batch(drawn: list[lessons.Lesson], teacher: Acoustic) -> list[Tensor]:
    """Return the view, the sound's power, the lone voice, what was taught, `plain`, `word`."""

    def levelled(sounds: list[np.ndarray], louder: float) -> Tensor:
        scales = [louder * levelling.scale_for(sound, LEAD_FRAMES + 2) for sound in sounds]
        return _power(sounds, scales)

    heard = levelled([lesson.heard for lesson in drawn], 1)
    own = _loudness(_on_hiss(levelled([lesson.own for lesson in drawn], 1)))
    louder = levelling.LOUDEST_RMS / levelling.EXTRACTED_RMS
    with torch.no_grad():
        taught = teacher(_on_hiss(levelled([lesson.calm for lesson in drawn], louder)))
    view = torch.from_numpy(np.array([extraction.view(encode(one.heard, 0)) for one in drawn]))
    plain = torch.tensor([lesson.plain for lesson in drawn])[:, None, None]
    words = torch.tensor([lesson.word for lesson in drawn])
    return [view.half(), heard.bfloat16(), own.half(), taught.half(), plain, words]


def losses(
    batch: list[Tensor],
    network: Extractor,
    pupil: Acoustic,
    phones: Phones,
    lexicon: Lexicon,
) -> dict[str, Tensor]:
    view, heard, own, taught, plain = (tensor.float() for tensor in batch[:-1])
    words = batch[-1]
    labelled, by_teacher = words != lessons.UNKNOWN, words <= lessons.SILENCE
    mels = _on_hiss(heard * (network(view)[:, SKIPPED:].square() * (1 - plain) + plain))
    with torch.no_grad():
        wanted = pupil.scores(taught)
    given = pupil.scores(pupil(mels))
    surprise = lexicon.surprise(given[labelled], words[labelled])
    steps = torch.arange(given.shape[1]).expand(len(given), -1)
    readings = phones.surprise(given, phones.occupancy(wanted, steps))
    return {
        "words": surprise.sum() * 1.5 / len(words),
        "readings": readings[by_teacher].sum() / 20 / len(words),
        "scores": 0.3 * functional.mse_loss(given, wanted),
        "loudness": 0.1 * functional.smooth_l1_loss(_loudness(mels), own),
    }


def train(stock: Stock, model: Path, recipe: Mapping[str, Any], work: Path, out: Path) -> None:
    torch.manual_seed(recipe["seed"])
    mixer = Mixer(stock, recipe["sources"], np.random.default_rng(recipe["seed"]))
    weights, source = (model / WEIGHTS_FILE).read_bytes(), lessons.Lessons(mixer, recipe)
    teacher, pupil, network = Acoustic(weights), Acoustic(weights, recipe["rank"]), Extractor()
    talks = [_sounds_of_speech(mixer, teacher, recipe["batch"]) for _ in range(recipe["talks"])]
    phones = Phones(weights, torch.cat(talks))
    lexicon = Lexicon(weights, (model / "graph" / "HCLr.fst").read_bytes(), source.shares)
    pool = lessons.Pool(source, recipe["batch"], lambda drawn: make_batch(drawn, teacher))

    def step(rng: np.random.Generator) -> dict[str, Tensor]:
        return losses(pool.draw(rng), network, pupil, phones, lexicon)

    def is_matrix(name: str) -> bool:
        return name.startswith(("0.entry", "0.blocks"))

    both = nn.ModuleList([network, pupil])
    trained = fitting.fit(both, step, recipe, work / "extractor.pt", is_matrix)
    export(out / EXTRACTOR.name, matrices(trained.get_submodule("0")))
    export(out / ADAPTATION.name, trained.get_submodule("1").changes(recipe["shipped"]))
