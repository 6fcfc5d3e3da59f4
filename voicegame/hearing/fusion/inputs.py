"""The names of the evidence that each scorer takes. evidence.py works the figures out."""

from voicegame.hearing.words.decoding import Decoding


def _each(prefixes: tuple[str, ...], *names: str) -> tuple[str, ...]:
    return tuple(f"{prefix} {name}" for prefix in prefixes for name in names)


# fmt: off
_SEGMENT = (
    "onset", "proposed", "held", "length", "rise", "level", "levels heard",
    "over background", "before over background",
    *_each(("detected",), "call", "overlapped", "tie", "noisy"),
    *_each(("silence", "calls"), "before", "after"),
)
_NEIGHBOUR = ("after start", "after end", "outlasts", "louder than previous")
_SOUND = (
    *_SEGMENT, *_NEIGHBOUR, "clarity", "tie", "joined", "fresh", "offset", "entry", "next onset",
    "next chance", "like previous", "previous legal", "louder than follower", "like follower",
    "follower legal",
)
_MODELS = ("history", "regression", "nearest voice", "nearest person", "nearest frames")
_LIKENESS = (
    *_MODELS, "effort", "strain", "known", "usual tie",
    "usual clarity",
)
_PLAYERS = (
    *_LIKENESS, *_each(("head start",), *_MODELS), "players", "template", "template of any word",
    "unusual level", "already called", "follows",
)
_WORDS = (
    "score", *_each(tuple(Decoding), "score", "early", "late", "overrun", "behind"), "cut short",
    "completed", "announced", "led in", "previous said", "follower said", "in play",
    "words in play", "letters", "longer words", "caller",
    *_each(("own", "any", "mean"), "template", "template lead"),
    *_each(("nearest",), "own template", "any template", "mean template"),
)
_CALL = (
    *_each(tuple(Decoding), "silence", "lead_in", "unfinished", "words"), "other word",
    "usual other word", "unusual other word", "other words",
    "misfit", "ignored before", "after word", "stranger", "pair", "word", "previous caller",
    *_each(
        ("reported", "unreported"), "legal", "shout", "rise", "word", "twin", "rival", "gap",
        "voice", "joined", "overlapped", "entry", "inside", "outlasts",
    ),
)
# fmt: on

INPUTS = {
    "speakers": frozenset((*_SOUND, *_PLAYERS)),
    "words": frozenset((*_SOUND, *_WORDS)),
    "calls": frozenset((*_SOUND, *_LIKENESS, *_WORDS, *_CALL)),
}
