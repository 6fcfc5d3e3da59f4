"""What each scorer takes and gives. evidence.py works the figures out."""

from typing import NamedTuple

from voicegame.hearing.words.decoding import Decoding


class Form(NamedTuple):
    """A scorer that `compares` has a row for each player or word, and any other has one."""

    names: tuple[str, ...]
    outputs: int
    compares: bool


def _each(prefixes: tuple[str, ...], *names: str) -> tuple[str, ...]:
    return tuple(f"{prefix} {name}" for prefix in prefixes for name in names)


# fmt: off
_SEGMENT = (
    "onset", "proposed", "held", "length", "rise", "sharpness", "level", "levels heard",
    "over background", "before over background",
    *_each(("detected",), "call", "overlapped", "tie", "noisy"),
)
_NEIGHBOUR = ("after start", "after end", "outlasts", "louder than previous")
_SOUND = (
    *_SEGMENT, *_NEIGHBOUR, "clarity", "tie", "joined", "fresh", "offset", "entry", "next onset",
    "next chance", "like previous", "previous legal",
)
_LIKENESS = (
    "regression", "nearest voice", "nearest person", "nearest frames", "effort", "strain",
    "untaught effort", "taught person", "known",
)
_PLAYERS = (*_LIKENESS, "players", "unusual level", "already called")
_WORDS = (
    "score", *_each(tuple(Decoding), "score", "late", "overrun", "behind"), "cut short",
    "completed", "announced", "led in", "previous said", "in play", "words in play", "letters",
    "longer words", "caller", *_each(("own", "any"), "template", "template lead"),
    *_each(("nearest",), "own template", "any template"),
)
_CALL = (
    *_each(tuple(Decoding), "silence", "lead_in", "unfinished", "words"), "other word",
    "usual other word", "unusual other word", "other words", "longer word", "inside longer",
    "misfit", "ignored before", "after word", "stranger", "pair", "word", "previous caller",
    *_each(
        ("reported", "unreported"),
        "legal", "shout", "word", "twin", "rival", "gap", "joined", "inside", "outlasts",
    ),
)
# fmt: on

FORMS = {
    "screen": Form((*_SEGMENT, *_NEIGHBOUR), 1, compares=False),
    "speakers": Form((*_SOUND, *_PLAYERS), 2, compares=True),
    "words": Form((*_SOUND, *_WORDS), 1, compares=True),
    "calls": Form((*_SOUND, *_LIKENESS, *_WORDS, *_CALL), 4, compares=False),
}
