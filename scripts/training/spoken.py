"""The whole words that transcribe.py found in the bank."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from voicegame.decks.sound_alike import pronunciation

from .mixtures import Mixer, Voice

FRAMES = range(17, 81)
SILENCE = 0  # its place among the words


class Spoken:
    """Adds them to a mixer's pieces. `words` has one spelling for each pronunciation.

    `shares` say how often `draw` gives each word. A common word comes less often than it was said.
    """

    def __init__(self, bank: Path, mixer: Mixer) -> None:
        self._mixer = mixer
        with np.load(bank / "pieces.npz") as pieces:
            names = pieces["names"].tolist()
        spellings: dict[tuple[str, ...], str] = {}
        found = []
        for speaker in mixer.speakers:
            path = bank / "words" / f"{names[speaker]}.json"
            for word, first, end in json.loads(path.read_text()) if path.exists() else []:
                if end - first in FRAMES and (sounds := pronunciation(word)):
                    found.append((spellings.setdefault(sounds, word), speaker, first, end))
        self.words = ["", *sorted(spellings.values())]
        self._labels = np.searchsorted(self.words, [word for word, *_ in found])
        counts = Counter(self._labels.tolist())
        self._chances = np.array([counts[label] ** -0.4 for label in self._labels])
        self._chances /= self._chances.sum()
        self.shares = np.bincount(self._labels, self._chances)
        same = defaultdict(list)
        for number, label in enumerate(self._labels):
            same[label].append(number)
        self._pieces = mixer.add_pieces(
            [span for _, *span in found], [same[label] for label in self._labels]
        )

    def draw(self) -> tuple[Voice, int, int]:
        """Return a voice, a piece of it, and that piece's place among `words`."""
        number = self._mixer.rng.choice(len(self._chances), p=self._chances)
        piece = self._pieces[number]
        return self._mixer.voice_of(piece), piece, int(self._labels[number])
