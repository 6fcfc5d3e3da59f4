"""Trains the cleaner and the correction to Vosk's model together. See docs/listener.md.

The teacher is Vosk's model as it ships, hearing a calm voice with no room. The pupil is the
corrected model, hearing what the cleaner lets through of the same words at a party. Where a lesson
is a labelled word, the pupil must choose that word among all the others instead.
"""

import argparse
import copy
import time
from collections import defaultdict, deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicegame.hearing import levelling
from voicegame.hearing.model import WEIGHTS_FILE
from voicegame.hearing.reader import TEMPERATURE
from voicegame.hearing.voices.spectra import LEAD_FRAMES, WINDOW

from . import acoustic, lessons
from .acoustic import MEL_FILTERS, Acoustic
from .cleaner import Cleaner
from .lexicon import Lexicon
from .mixtures import Mixer
from .muon import Muon
from .phones import Phones
from .spoken import SILENCE, Spoken

BATCH = 32
REUSE = 3  # making a lesson costs as much as learning from it
KEPT = 300  # batches
SKIPPED = 5  # of the frames before the mark
SILENT_SHARE = 0.12  # of the labelled lessons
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


def _sounds_of_speech(mixer: Mixer, teacher: Acoustic) -> Tensor:
    talks = [mixer.talk(mixer.voice(0)) for _ in range(100)]
    with torch.no_grad():
        return teacher.likeliest(_on_hiss(_power(talks, [3000] * len(talks))))


def make_batch(drawn: list[lessons.Lesson], teacher: Acoustic) -> list[Tensor]:
    """Return the view, the sound's power, the lone voice, what was taught, `uncleaned`, `word`."""

    def levelled(sounds: list[np.ndarray], louder: float) -> Tensor:
        scales = [louder * levelling.scale_for(sound, LEAD_FRAMES + 2) for sound in sounds]
        return _power(sounds, scales)

    heard = levelled([lesson.heard for lesson in drawn], 1)
    own = _loudness(_on_hiss(levelled([lesson.own for lesson in drawn], 1)))
    louder = levelling.LOUDEST_RMS / levelling.CLEANED_RMS
    with torch.no_grad():
        taught = teacher(_on_hiss(levelled([lesson.calm for lesson in drawn], louder)))
    view = torch.from_numpy(np.array([lesson.view for lesson in drawn]))
    uncleaned = torch.tensor([lesson.uncleaned for lesson in drawn])[:, None, None]
    words = torch.tensor([lesson.word for lesson in drawn])
    return [view.half(), heard.bfloat16(), own.half(), taught.half(), uncleaned, words]


def losses(
    batch: list[Tensor],
    network: Cleaner,
    pupil: Acoustic,
    phones: Phones,
    lexicon: Lexicon,
    priors: Tensor,
) -> dict[str, Tensor]:
    """`priors` are the words' log shares. Given those, the pupil gains nothing by favouring any."""
    view, heard, own, taught, uncleaned = (tensor.float() for tensor in batch[:-1])
    words = batch[-1]
    labelled, by_teacher = words != lessons.UNKNOWN, words <= SILENCE
    mels = _on_hiss(heard * (network(view)[:, SKIPPED:].square() * (1 - uncleaned) + uncleaned))
    with torch.no_grad():
        wanted = pupil.scores(taught)
    given = pupil.scores(pupil(mels))
    odds = lexicon.scores(given[labelled]) / TEMPERATURE + priors
    # Some labels are wrong, so a word that is far from heard counts for less.
    surprise = functional.cross_entropy(odds, words[labelled], reduction="none")
    return {
        "words": torch.log1p(surprise / 6).sum() * 1.5 / BATCH,
        "readings": phones.distance(given[by_teacher], wanted[by_teacher]).sum() / 20 / BATCH,
        "scores": 0.3 * functional.mse_loss(given, wanted),
        "loudness": 0.1 * functional.smooth_l1_loss(_loudness(mels), own),
    }


def export(path: Path, arrays: dict[str, Tensor]) -> None:
    np.savez_compressed(path, **{name: a.detach().half().numpy() for name, a in arrays.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bank", type=Path, required=True)
    parser.add_argument("--model", type=Path, required=True, help="Vosk's small English model")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the weights")
    parser.add_argument("--minutes", type=float, default=70, help="by the clock")
    parser.add_argument("--resume", type=Path, help="a checkpoint (.pt) written into --out")
    parser.add_argument("--rate", type=float, default=1.5e-3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    mixer = Mixer(options.bank, options.seed)
    weights = (options.model / WEIGHTS_FILE).read_bytes()
    teacher, pupil, network = Acoustic(weights, False), Acoustic(weights, True), Cleaner()
    phones = Phones(weights, torch.cat([_sounds_of_speech(mixer, teacher) for _ in range(12)]))
    spoken = Spoken(options.bank, mixer)
    lexicon = Lexicon(weights, (options.model / "graph" / "HCLr.fst").read_bytes(), spoken.words)
    priors = torch.tensor([SILENT_SHARE, *spoken.shares[1:]]).log().float()
    both = nn.ModuleList([network, pupil])
    if options.resume:
        both.load_state_dict(torch.load(options.resume, weights_only=True))
    matrices = [layer.weight for layer in (network.entry, *network.blocks)]
    others = [p for p in network.parameters() if all(p is not matrix for matrix in matrices)]
    optimisers = {
        Muon(matrices): 1.0,
        torch.optim.AdamW(others, betas=(0.9, 0.98), fused=True): 0.5,
        torch.optim.AdamW(pupil.parameters(), betas=(0.9, 0.98), fused=True): 1.2,
    }

    average = copy.deepcopy(both)  # smooths out the last hundred steps
    waiting: dict[int, list[lessons.Lesson]] = defaultdict(list)
    kept: deque[list[Tensor]] = deque(maxlen=KEPT)
    began, step, progress = time.monotonic(), 0, 0.0
    totals: dict[str, float] = defaultdict(float)
    while progress < 1:
        fresh = step % REUSE == 0 or step < 30
        while fresh:
            lesson = lessons.draw(mixer, spoken)
            waiting[lesson.frames].append(lesson)
            if len(waiting[lesson.frames]) == BATCH:
                kept.append(make_batch(waiting.pop(lesson.frames), teacher))
                break
        step += 1
        batch = kept[-1 if fresh else mixer.rng.integers(len(kept))]
        found = losses(batch, network, pupil, phones, lexicon, priors)
        both.zero_grad()
        torch.stack(list(found.values())).sum().backward()
        nn.utils.clip_grad_norm_(both.parameters(), 1)
        for optimiser, share in optimisers.items():
            rate = options.rate * min(step / 40, 1, 0.02 + (1 - progress) / 0.7)
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        for mean, now in zip(average.parameters(), both.parameters(), strict=True):
            mean.data.lerp_(now.data, max(0.01, 4 / (step + 3)))
        for name, loss in found.items():
            totals[name] += loss.item() * fresh
        totals["batches"] += fresh
        progress = (time.monotonic() - began) / 60 / options.minutes
        if step % 100 == 0 or progress >= 1:
            export(options.out / "cleaner.npz", average[0].arrays())
            export(options.out / "adaptation.npz", average[1].changes())
            torch.save(both.state_dict(), options.out / "cleaner.pt")
            batches = max(totals.pop("batches"), 1)
            figures = " ".join(f"{name} {total / batches:.3f}" for name, total in totals.items())
            print(f"{step} {progress:.0%} {time.process_time():.0f} s: {figures}", flush=True)
            totals.clear()


if __name__ == "__main__":
    main()
