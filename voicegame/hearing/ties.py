"""Whether a call that sounds like two voices is one player's, is a tie, or must be asked about."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.hearing.found import Found
from voicegame.hearing.voices import Identity, Voices

# The chance of a tie at which the game asks, by how often this table's calls have been close.
CLOSENESS, DOUBT = (0.04, 0.11, 0.3), (0.22, 0.11, 0.08)
DOUBT_IN_NOISE = 0.4  # talk behind a call is a second voice too
RACE = 0.2  # the closeness of a call that another joined; that of a sure tie is 1
FOLLOWS = 0.12  # at each call
SURE_TIE = 0.85
SURE_FAMILIAR_TIE = 0.65  # two different words, mixed, are seldom like an example of either
SURE_OF_EACH = 0.88


class Ties:
    """Learns how closely this table calls, and whether it shouts harder than it enrolled."""

    def __init__(self) -> None:
        self._closeness, self._strain = 0.15, 0.0

    def callers(self, voices: Voices, caller: Identity, found: Found) -> Sequence[Identity]:
        doubt = DOUBT_IN_NOISE if found.in_noise else np.interp(self._closeness, CLOSENESS, DOUBT)
        closeness = max(caller.tie, RACE * (found.joined is not None))
        self._closeness += FOLLOWS * (closeness - self._closeness)
        self._strain += FOLLOWS * (caller.strained - self._strain)
        if caller.tie < doubt:
            return [caller]
        # One rough shout sounds like two, and rivals may well have called different words.
        misleading = caller.strained or self._strain > 0.3 or found.in_noise or found.among_rivals
        familiar = (voices.familiarity(found.voice, found.word) or 0) > 0.5
        if not misleading and caller.tie >= (SURE_FAMILIAR_TIE if familiar else SURE_TIE):
            pair = voices.identify_pair(found.voice)
            if all(one.player and one.confidence >= SURE_OF_EACH for one in pair):
                return pair
        return [replace(caller, player=None)]
