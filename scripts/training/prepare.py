"""Cuts a speech corpus into word-like pieces, each calm, raised and shouted. See docs/voices.md."""

import argparse
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE

from .efforts import Wave, analyse, with_effort

HOP = RATE // 100
OVERSAMPLING = 2  # lets the mixer change a voice's speed by plain interpolation
RESYNTHESISED_SECONDS = 22  # of each speaker; the rest stays calm only


def band_levels(speech: Wave) -> Wave:
    """Return the power of each 10 ms in 16 bands above 250 Hz."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(speech, 48), 256)[::HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(256))) ** 2
    edges = np.unique(np.geomspace(4, 120, 16).astype(int))
    return np.add.reduceat(power, edges, axis=1) + 1e-9


def without_pauses(speech: Wave) -> Wave:
    """Shorten every pause to 0.16 s."""
    level = 10 * np.log10(band_levels(speech).sum(axis=1))
    loud = level > max(np.percentile(level, 95) - 28, np.percentile(level, 10) + 6)
    keep = np.convolve(loud, np.ones(17), "same") > 0
    return speech[: len(keep) * HOP][np.repeat(keep, HOP)]


def read_speech(path: Path) -> Wave:
    """A speaker's file as the bank holds it."""
    speech, rate = soundfile.read(path)
    return without_pauses(soxr.resample(speech, rate, RATE))


def pieces(bands: Wave) -> list[tuple[int, int]]:
    """Return spans of one or two syllables, in frames, that begin and end in a dip of loudness."""
    level = 10 * np.log10(np.convolve(bands.sum(axis=1), np.hanning(7), "same"))
    around = np.lib.stride_tricks.sliding_window_view(np.pad(level, 12, "edge"), 25)
    dips = np.flatnonzero((level <= around[:, 8:17].min(axis=1)) & (level < around.max(axis=1) - 9))
    found = set()
    for index, first in enumerate(dips):
        for last in dips[index + 1 : index + 5]:
            peak = level[first:last].max()
            loud = first + np.flatnonzero(level[first:last] > peak - 30)
            strong = np.count_nonzero(level[first:last] > peak - 12)
            if (
                20 <= loud[-1] - loud[0] <= 68
                and strong >= 10
                and peak > np.percentile(level, 95) - 12
                and level[first] < peak - 12
                and level[first : first + 25].max() > peak - 8
                and np.diff(loud).max() < 8
            ):
                found.add((int(loud[0]), int(loud[-1]) + 1))
    return sorted(found)


def signature(bands: Wave) -> Wave:
    """Describe how a piece sounds, whoever says it."""
    level = np.log(bands + bands.max() * 1e-4)
    parts = np.array([part.mean(axis=0) for part in np.array_split(level, 6)])
    return np.append(parts - parts.mean(), len(bands) / 2)


def sound_alikes(signatures: Wave, speakers: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each piece, 12 pieces by others that sound like it: stand-ins for the same word."""
    points = signatures.astype(np.float32)
    norms = (points**2).sum(axis=1)
    rows = []
    for first in range(0, len(points), 1000):
        distance = norms - 2 * points[first : first + 1000] @ points.T
        distance[speakers[first : first + 1000, None] == speakers] = np.inf
        rows.append(np.argpartition(distance, 12, axis=1)[:, :12].copy())
    return np.concatenate(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="folders with a file a speaker")
    parser.add_argument("--bank", type=Path, required=True, help="the folder to write")
    options = parser.parse_args()
    options.bank.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    rows, signatures, starts, written = [], [], [], 0
    files = [path for folder in options.folders for path in sorted(folder.iterdir())]
    with (options.bank / "speech.i16").open("wb") as bank:
        for speaker, path in enumerate(files):
            speech = read_speech(path)
            calm = analyse(speech[: RESYNTHESISED_SECONDS * RATE])
            efforts = rng.uniform(0.2, 0.45), rng.uniform(0.55, 1)
            offsets = []
            for wave in (speech, *(with_effort(calm, effort, rng) for effort in efforts)):
                wave = soxr.resample(wave, RATE, RATE * OVERSAMPLING)
                bank.write((wave * 32000 / np.abs(wave).max()).astype("<i2").tobytes())
                offsets.append(written)
                written += len(wave)
            starts.append(offsets)
            bands = band_levels(speech)
            for first, last in pieces(bands):
                at, length = first * HOP * OVERSAMPLING, (last - first) * HOP * OVERSAMPLING
                has_efforts = last * HOP < calm.length
                louder = [offset + at if has_efforts else -1 for offset in offsets[1:]]
                rows.append((speaker, length, offsets[0] + at, *louder))
                signatures.append(signature(bands[first:last]))
            print(f"{path.name}: {len(speech) / RATE:.0f} s, {len(rows)} pieces so far", flush=True)
    table = np.array(rows)
    alikes = sound_alikes(np.array(signatures), table[:, 0])
    names = [path.stem for path in files]
    np.savez(options.bank / "pieces.npz", table=table, alikes=alikes, starts=starts, names=names)


if __name__ == "__main__":
    main()
