"""What a listener listens for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Word:
    """One call. It is reported as `name`, however it was said; a name may be several words."""

    name: str
    also: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.also)


@dataclass(frozen=True)
class Vocabulary:
    """Every legal word. `lead_ins` are likely before one ("aisle") and are no call themselves.

    `unlikely` names the words that are not in play just now. They are heard only if said clearly.
    """

    words: tuple[Word, ...]
    lead_ins: tuple[str, ...] = ()
    unlikely: frozenset[str] = frozenset()
