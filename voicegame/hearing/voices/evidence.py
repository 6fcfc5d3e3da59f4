"""Compares a call with the players' samples in several ways. The judge weighs the results."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.voices.sample import Sample
from voicegame.hearing.voices.spectra import Floats, unit

SCORES = 11  # the first so many numbers in a row of evidence say how like the player a call is


class Regression:
    """Kernel ridge regression from unit vectors to their players: near 1 for the right one.

    `points` is samples by parts by features. Unlike a likeness, it learns what separates these
    particular players, and cancels what a word sounds like when several have said it.
    """

    def __init__(self, points: Floats, owners: NDArray[np.intp], ridge: float) -> None:
        self._samples, self._parts = points.shape[:2]
        self._points = points.reshape(self._samples * self._parts, -1)
        counts = np.bincount(owners)
        self._targets = np.eye(len(counts), dtype=np.float32)[np.repeat(owners, self._parts)]
        fairness = np.sqrt(counts / counts.mean())[owners]  # many samples must not buy more say
        self._ridge = ridge * np.repeat(fairness, self._parts)
        self._weights = np.linalg.solve(self._system(), self._targets)

    def held_back(self) -> Floats:
        """Return each sample's scores (samples, players) had it been left out."""
        shape, each = (self._samples, self._parts), np.arange(self._samples)
        blocks = np.linalg.inv(self._system()).reshape(shape + shape)[each, :, each]
        errors = np.linalg.solve(blocks, self._weights.reshape(*shape, -1))
        return np.asarray((self._targets.reshape(errors.shape) - errors).mean(axis=1), np.float32)

    def scores(self, parts: Floats) -> Floats:
        return np.asarray(self._kernel(parts).mean(axis=0) @ self._weights, np.float32)

    def _system(self) -> Floats:
        kernel = self._kernel(self._points)
        kernel[np.diag_indices_from(kernel)] += self._ridge
        return kernel

    def _kernel(self, points: Floats) -> Floats:
        return np.asarray(np.exp(3.5 * (points @ self._points.T - 1)), np.float32)


class Comparison:
    """Fitted to one or more players who each have at least one sample. See `effort_of`."""

    def __init__(self, players: Sequence[Sequence[Sample]], effort: Floats) -> None:
        samples = [sample for own in players for sample in own]
        counts = [len(own) for own in players]
        owners = np.repeat(np.arange(len(players)), counts)
        self._owns = owners == np.arange(len(players))[:, None]
        self._effort_weights = effort
        self._efforts = np.array([effort_of(sample, effort) for sample in samples])
        self._voices = np.array([sample.voice for sample in samples])
        self._persons = np.array([sample.person for sample in samples])
        parts = np.array([sample.parts for sample in samples])
        self._centre, spread = parts.mean(axis=(0, 1)), parts.std(axis=(0, 1))
        self._spread = spread + 0.1 * spread.mean() + 1e-3
        prints = np.array([_prints(sample) for sample in samples])
        self.by_prints = Regression(prints, owners, 0.1)
        self.by_parts = Regression(self._scaled(parts), owners, 0.2)

    def strain(self, call: Sample) -> float:
        """From 0 to 1: how far the call's effort lies beyond nearly all the table's samples."""
        beyond = effort_of(call, self._effort_weights) - np.percentile(self._efforts, 85)
        return float(np.clip((beyond - 0.05) / 0.25, 0, 1))

    def evidence(self, call: Sample) -> Floats:
        """Return a row of numbers for each player."""
        voice, person = self._voices @ call.voice, self._persons @ call.person
        effort = effort_of(call, self._effort_weights)
        as_loud = np.exp(-(((self._efforts - effort) / 0.25) ** 2))
        tie = min(max(call.tie, 1e-3), 1 - 1e-3)
        about_call = (
            1 / len(self._owns),
            call.clarity,
            call.overlap,
            np.log(tie / (1 - tie)) / 4,
            effort,
        )
        columns = [
            self.by_prints.scores(_prints(call)),
            self.by_parts.scores(self._scaled(call.parts)),
            *(_best(row, self._owns, count) for row in (voice, person) for count in (1, 2, 5, 99)),
            np.log1p(self._owns @ as_loud) / 2,
            self._owns @ self._efforts / self._owns.sum(axis=1),
            1 / np.sqrt(self._owns.sum(axis=1)),
            *(np.full(len(self._owns), figure) for figure in about_call),
        ]
        return np.array(columns, np.float32).T

    def _scaled(self, parts: Floats) -> Floats:
        return unit((parts - self._centre) / self._spread)


def effort_of(sample: Sample, weights: Floats) -> float:
    """From 0 (calm) to 1 (shouted), by the sound of the voice and not by its level."""
    return float(np.clip(np.append(sample.parts.mean(axis=0), 1) @ weights, 0, 1))


def _prints(sample: Sample) -> Floats:
    return np.asarray(np.hstack([sample.voice, sample.person])[None] / np.sqrt(2), np.float32)


def _best(likeness: Floats, owns: NDArray[np.bool_], count: int) -> Floats:
    """For each player, the mean of their `count` most alike samples; 0 if they have none."""
    ranked = -np.sort(np.where(owns, -likeness, np.inf), axis=1)[:, :count]
    there = np.isfinite(ranked)
    means = np.where(there, ranked, 0).sum(axis=1) / np.maximum(there.sum(axis=1), 1)
    return np.asarray(means, np.float32)
