"""Judges whether two words are too close in sound to be told apart when shouted."""

from voicegame.match.pronunciation import Sounds, pronunciation

# Sounds that a noisy room confuses with each other. Swapping within a group is half a change.
_GROUPS = (
    "P T K", "B D G", "P B", "T D", "K G", "M N NG", "F TH S", "V DH Z", "F V", "S Z SH ZH",
    "CH JH SH", "B V", "L R W", "R ER", "IY IH", "IH EH AH", "EH AE EY", "AA AO AH", "OW AO",
    "UW UH", "AH ER", "AY AW AA",
)  # fmt: skip
_NEAR = {(a, b) for group in _GROUPS for a in group.split() for b in group.split()}
_LONG_WORD_SOUNDS = 6


def swap_cost(sound: str, other: str) -> float:
    return 0.0 if sound == other else 0.5 if (sound, other) in _NEAR else 1.0


def sound_alike(first: str, second: str) -> bool:
    """Whether one sound at most differs, or a little more in long words.

    Words that the English dictionary lacks are compared by their letters.
    """
    a, b = pronunciation(first), pronunciation(second)
    if a is None or b is None:
        a, b = (tuple(filter(str.isalnum, phrase.lower())) for phrase in (first, second))
    limit = 1.5 if min(len(a), len(b)) >= _LONG_WORD_SOUNDS else 1.0
    if abs(len(a) - len(b)) > limit or len(set(a) - set(b)) > 2 * limit:
        return False
    return _distance(a, b) <= limit


def _distance(a: Sounds, b: Sounds) -> float:
    row = [float(count) for count in range(len(b) + 1)]
    for sound in a:
        above, row = row, [row[0] + 1]
        for at, other in enumerate(b):
            swap = swap_cost(sound, other)
            row.append(min(above[at] + swap, above[at + 1] + 1, row[at] + 1))
    return row[-1]
