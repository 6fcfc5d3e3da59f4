"""Where a word begins: at its first sound within 30 dB of its own loudest.

Measured from the word's own peak and in every band, neither a quiet voice nor a soft first sound
("f", "s", "th") is dated late. Times are frames.
"""

import numpy as np

from voicegame.hearing.gate import Gate, Room
from voicegame.hearing.tape import HISS_BANDS, ratio

LOOK_BACK = 24  # how much earlier than it was noticed a word may have begun
PEAK_WITHIN = 30
LONGEST_GAP = 6
AUDIBLE = ratio(-36)
CLEAR = ratio(-15)


def onset(gate: Gate, noticed: int, room: Room, earliest: int) -> int:
    """Return the first frame of the word that opened the gate at `noticed`."""
    first = min(max(noticed - LOOK_BACK, earliest, 0), noticed)
    bands = gate.bands(first, noticed + PEAK_WITHIN)
    before = gate.bands(first - 25, first)
    noise = np.minimum(room.lately, before.mean(axis=0)) if len(before) > 5 else room.lately
    excess = np.maximum(bands - 4 * noise, 0)
    level = excess.sum(axis=1)
    peak = float(level[noticed - first :].max())
    audible = level > max(peak * AUDIBLE, 0.5 * float(noise.sum()))
    clear = peak * CLEAR
    if room.is_noisy:
        # Talk is audible too. Go back from what is louder than the talk, and only down a steady
        # slope or through a hiss.
        clear = min(max(clear, min(2 * room.loudest, 6 * room.chatter)), peak / 2)
        later = np.append(level[1:], np.inf)
        hissing = excess[:, HISS_BANDS].sum(axis=1) > 0.6 * level
        audible &= hissing | (level < 0.8 * later) | (level > 5 * room.chatter)
    start = noticed - first + int(np.argmax(level[noticed - first :] >= clear))
    gap = 1 if room.is_noisy else LONGEST_GAP
    while (earlier := np.flatnonzero(audible[max(0, start - gap - 1) : start])).size:
        start = max(0, start - gap - 1) + int(earlier[0])
    return first + start
