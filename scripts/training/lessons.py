"""Lessons for the cleaner: a voice as a party's microphone hears it, and the same said calmly."""

from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.hearing.voices import cleaner
from voicegame.hearing.voices.follow import hear
from voicegame.hearing.voices.spectra import HOP, LEAD_FRAMES, MOST_FRAMES, WINDOW

from .mixtures import CLIP, MARK, Mixer, Voice, add, gain
from .rooms import SIZE, Floats
from .spoken import SILENCE, Spoken

LENGTHS = (46, 52, 58, 64, 70, 76, 82, 88, 94, MOST_FRAMES)  # few, so that they form batches
# Who else sounds. In the last two nobody begins at the mark, and the lesson is to hear nothing.
SITUATIONS = {
    "alone": 0.24,
    "party": 0.22,
    "first": 0.35,
    "later": 0.11,
    "remains": 0.04,
    "music": 0.04,
}
LABELLED = 0.65
UNKNOWN = -1


@dataclass(frozen=True)
class Lesson:
    """`heard` is the microphone's sound, and `view` what the cleaner sees of it.

    `own` is the marked voice without the room, and `calm` the same without any effort. Some lone
    voices stay `uncleaned`, so that Vosk does not unlearn plain sound. `word` is a place in
    `Spoken.words`, or `UNKNOWN`.
    """

    frames: int
    heard: Floats
    view: Floats
    own: Floats
    calm: Floats
    uncleaned: bool
    word: int


def draw(mixer: Mixer, spoken: Spoken) -> Lesson:
    rng = mixer.rng
    situation = rng.choice(list(SITUATIONS), p=list(SITUATIONS.values()))
    if rng.random() < LABELLED:
        voice, piece, word = spoken.draw()
    else:
        voice = mixer.voice()
        piece, word = mixer.piece(voice), UNKNOWN
    late = rng.uniform(-0.05, 0.1) if rng.random() < 0.2 else rng.normal(0.005, 0.012)
    buses = np.zeros((3, SIZE), np.float32)  # the marked voice, the others, and the calm one
    seconds = rng.uniform(0.2, 0.5)
    if situation in ("remains", "music"):
        word = SILENCE
    else:
        seconds = _speak(mixer, buses, voice, piece, -late, alone=word != UNKNOWN)
    if situation == "party" and rng.random() < 0.6:  # a soft first sound goes unnoticed
        power = np.square(buses[0, MARK:][: 14 * HOP]).reshape(-1, HOP).mean(axis=1)
        hidden = int(np.argmax(np.append(power, 1) > gain(rng.uniform(-24, -4))))
        hidden = min(hidden, max(round(14 - 100 * late), 0))
        buses, late = np.roll(buses, -hidden * HOP, axis=1), late + hidden / 100
    gaps = rng.uniform(0.075, 0.42, 2)
    if situation == "first" and rng.random() < 0.4:
        gaps[0] = rng.uniform(0.075, 0.18)  # the hard ones
    starts = {
        "first": [gaps[0], gaps.sum()][: 1 + (rng.random() < 0.3)],
        "later": [-gaps[0], gaps[1]][: 1 + (rng.random() < 0.3)],
        "remains": [-gaps[0] - 0.1, -gaps.sum() - 0.1][: 1 + (rng.random() < 0.4)],
    }
    for at in starts.get(situation, []):
        _, sound = mixer.rival(voice, piece, rng.random() < 0.35, None)
        louder = rng.uniform(7, 15) if at > 0 and rng.random() < 0.1 else rng.normal(0, 4.5)
        add(buses[1], sound * gain(louder), at - late)
    if situation == "music":
        buses[1] += mixer.song() * gain(rng.uniform(-12, 0))
    elif situation == "party" or rng.random() < 0.1:
        mixer.add_party(buses)

    earliest = -0.15 if word == UNKNOWN else 0  # half a word has no label
    seconds += rng.uniform(0.02, 0.16) if rng.random() < 0.85 else rng.uniform(earliest, 0.35)
    frames = min(LENGTHS, key=lambda frames: abs(frames - LEAD_FRAMES - 100 * (seconds - late)))
    setting = mixer.setting()
    if rng.random() < 0.06:
        setting = replace(setting, overdrive_db=rng.uniform(8, 26))
    own, calm = (buses[bus, CLIP:][: (frames - 1) * HOP + WINDOW].copy() for bus in (0, 2))
    [heard], _ = mixer.record(buses[None, :2], [setting], frames)
    uncleaned = situation == "alone" and rng.random() < 0.6
    return Lesson(frames, heard, cleaner.view(hear(heard, 0)), own, calm, uncleaned, word)


def _speak(mixer: Mixer, buses: Floats, voice: Voice, piece: int, at: float, alone: bool) -> float:
    """Add the marked voice, at times with a word before or after. Return for how long it sounds."""
    rng = mixer.rng
    word, calm = mixer.twice(voice, piece)
    add(buses[0], word, at)
    add(buses[2], calm, at)
    seconds = len(word) / RATE
    if rng.random() < 0.07:
        before = mixer.twice(voice, mixer.piece(voice))[0] * gain(rng.uniform(-6, 2))
        add(buses[0], before, at - len(before) / RATE - rng.uniform(-0.01, 0.08))
    if not alone and seconds < 0.5 and rng.random() < 0.5:
        seconds += rng.uniform(-0.02, 0.14)
        after = mixer.twice(voice, mixer.piece(voice))
        louder = gain(rng.uniform(-6, 3))
        for bus, sound in zip((0, 2), after, strict=True):
            add(buses[bus], sound * louder, at + seconds)
        seconds += len(after[0]) / RATE
    return seconds
