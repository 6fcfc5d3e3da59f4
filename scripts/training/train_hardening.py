"""Trains Vosk's model to hear through knocks, gates and drawn-out words, behind the extractor.

The teacher is the adapted model, hearing a calm voice with no room. The pupil is the same with a
further correction, hearing those words at a party, exactly as the game hands them to Vosk.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from voicegame.hearing.dsp.filter_bank import FRAME_RATE
from voicegame.hearing.dsp.layers import load_weights
from voicegame.hearing.speakers.encoder import LEAD_FRAMES, encode
from voicegame.hearing.words import adaptation, levelling
from voicegame.hearing.words.extraction import extracted
from voicegame.hearing.words.preparation import WEIGHTS_FILE

from . import fitting
from .lessons import SILENCE, UNKNOWN, Lesson, Lessons, Pool, Stretch
from .lexicon import Lexicon
from .mixtures import Mixer
from .networks import acoustic
from .networks.acoustic import MEL_FILTERS, STRIDE, Acoustic
from .networks.layers import export
from .phones import Phones
from .scenes import Stock

MARK = LEAD_FRAMES + 2  # the frame of a lesson at which its word begins
STEP_RATE = FRAME_RATE / STRIDE


class Batch(NamedTuple):
    """`taught` is the teacher's last layer but one, for each of the pupil's steps."""

    mels: Tensor
    taught: Tensor
    is_new: Tensor  # the step was not put in by stretching
    occupancy: Tensor
    words: Tensor


def _mels(clips: list[bytes]) -> Tensor:
    sounds = np.array([np.frombuffer(clip, "<i2") for clip in clips], np.float32)
    return acoustic.power(torch.from_numpy(sounds)) @ MEL_FILTERS


def _for_vosk(lesson: Lesson) -> bytes:
    if lesson.plain:
        return levelling.plain_for_vosk(lesson.heard, MARK)
    voice = extracted(lesson.heard, 0, encode(lesson.heard, 0))
    return levelling.extracted_for_vosk(voice, lesson.heard, MARK)


def calm_steps(stretch: Stretch, count: int) -> np.ndarray:
    """For each of the model's steps over a stretched word, its step over the calm one."""
    steps = np.arange(count)
    seconds = steps / STEP_RATE - LEAD_FRAMES / FRAME_RATE
    behind = np.interp(seconds, (stretch.start, stretch.end), (0, stretch.added))
    return np.rint(steps - behind * STEP_RATE).astype(int).clip(0, count - 1)


def make_batch(drawn: list[Lesson], teacher: Acoustic, phones: Phones) -> Batch:
    with torch.no_grad():
        taught = teacher(_mels([levelling.plain_for_vosk(one.calm, MARK) for one in drawn]))
    steps = torch.from_numpy(np.array([calm_steps(one.stretch, taught.shape[1]) for one in drawn]))
    return Batch(
        mels=_mels([_for_vosk(one) for one in drawn]),
        taught=taught.take_along_dim(steps[..., None], 1).half(),
        is_new=steps.diff(prepend=steps[:, :1] - 1) > 0,
        occupancy=phones.occupancy(teacher.scores(taught), steps).half(),
        words=torch.tensor([one.word for one in drawn]),
    )


def losses(batch: Batch, pupil: Acoustic, phones: Phones, lexicon: Lexicon) -> dict[str, Tensor]:
    with torch.no_grad():
        wanted = pupil.scores(batch.taught.float())
    given = pupil.scores(pupil(batch.mels))
    labelled = batch.words != UNKNOWN
    by_teacher = batch.words <= SILENCE
    occupancy = batch.occupancy[by_teacher].float()
    count = len(batch.words)
    return {
        "words": lexicon.surprise(given[labelled], batch.words[labelled]).sum() * 1.5 / count,
        "readings": phones.surprise(given[by_teacher], occupancy).sum() / 20 / count,
        "scores": 0.15 * (batch.is_new * (given - wanted).square().mean(-1)).mean(),
    }


def train(stock: Stock, model: Path, recipe: Mapping[str, Any], work: Path, out: Path) -> None:
    torch.manual_seed(recipe["seed"])
    mixer = Mixer(stock, recipe["sources"], np.random.default_rng(recipe["seed"]))
    lessons = Lessons(mixer, recipe)
    corrected = bytearray((model / WEIGHTS_FILE).read_bytes())
    adaptation.correct(corrected, load_weights(adaptation.ADAPTATION))
    weights = bytes(corrected)
    teacher = Acoustic(weights)
    pupil = Acoustic(weights, recipe["rank"])
    talks = [levelling.plain_for_vosk(mixer.talk(), 0) for _ in range(recipe["talks"])]
    with torch.no_grad():
        phones = Phones(weights, teacher.likeliest(_mels(talks)))
    lexicon = Lexicon(weights, (model / "graph" / "HCLr.fst").read_bytes(), lessons.shares)
    pool = Pool(lessons, recipe["batch"], lambda drawn: make_batch(drawn, teacher, phones))

    def step(rng: np.random.Generator) -> dict[str, Tensor]:
        return losses(pool.draw(rng), pupil, phones, lexicon)

    torch.set_float32_matmul_precision("medium" if recipe["bfloat16"] else "highest")
    trained = fitting.fit(pupil, step, recipe, work / "hardening.pt", lambda name: False)
    torch.set_float32_matmul_precision("highest")
    export(out / adaptation.HARDENING.name, trained.changes(recipe["shipped"]))
