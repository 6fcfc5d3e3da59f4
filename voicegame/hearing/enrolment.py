"""Finds the calls in a recording of one player."""

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, Samples
from voicegame.hearing.choice import LEAD, MARK
from voicegame.hearing.gate import Gate, Room
from voicegame.hearing.look import LONG_PAUSE
from voicegame.hearing.onsets import onset
from voicegame.hearing.reader import Clip, Reader
from voicegame.hearing.tape import FRAME_RATE, Tape
from voicegame.hearing.voices import study, with_word

SHORTEST = 12  # frames; a click or a knock is shorter
LONGEST = 2 * FRAME_RATE
ECHO = 6  # frames after a word's end, as many as the listener has when it decides
FAINTEST = 10 ** (-30 / 10)  # of the typical call; breaths and distant voices are fainter


def voices_in(samples: Samples, reader: Reader | None = None) -> list[bytes]:
    """Return the voice features of each call. The words need not be known."""
    return [voice_of(sound, reader) for sound in sounds_of_calls(samples)]


def voice_of(sound: Samples, reader: Reader | None) -> bytes:
    """Describe one of `sounds_of_calls`. With a `reader`, a legal word in it becomes an example."""
    voice = study(sound, MARK)
    if reader is None:
        return voice.sample
    clip = Clip(voice.isolated(), voice.mark, ECHO / FRAME_RATE, narrow_band=False, raw=sound)
    guess = reader.guess(clip)
    if guess is None or not guess.is_plain(reader.freely(clip).score - guess.score):
        return voice.sample
    return with_word(voice.sample, guess.said.text, exemplary=True)


def sounds_of_calls(samples: Samples) -> list[Samples]:
    """Return the sound of each call, from `LEAD` before its start."""
    tape, gate = Tape(channels=1), Gate()
    calls: list[tuple[float, Samples]] = []
    shout: tuple[int, Room] | None = None
    padded = np.pad(samples, (0, 2 * LONG_PAUSE * BLOCK_FRAMES))[:, None]
    for first in range(0, len(padded), BLOCK_FRAMES):
        for frame in gate.add(tape.record(padded[first : first + BLOCK_FRAMES])[:, 0]):
            if shout is None and (room := gate.opens(frame)):
                shout = frame, room
        if shout is None:
            continue
        noticed, room = shout
        pause = gate.pause(noticed, room)
        if pause >= LONG_PAUSE or gate.now - noticed >= LONGEST:
            shout = None
            if gate.now - pause - noticed >= SHORTEST and gate.peak(noticed) >= room.prominent:
                start = onset(gate, noticed, room, earliest=0)
                sound = tape.sound(start - LEAD, gate.now - pause + ECHO)[:, 0]
                calls.append((gate.peak(noticed), sound))
                if pause:
                    gate.was_call(start)
    peaks = sorted(peak for peak, _ in calls)
    return [sound for peak, sound in calls if peak > FAINTEST * peaks[len(peaks) * 3 // 4]]
