"""The parts that captions are made of."""

from dataclasses import dataclass

MOST_NAMES = 3


@dataclass(frozen=True)
class Caption:
    headline: str
    detail: str = ""
    icon: str = "ear"


def listed(names: tuple[str, ...] | list[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def named(players: tuple[str, ...]) -> str:
    """Too many names for one line are counted; the seats show who they are."""
    return listed(players) if len(players) <= MOST_NAMES else f"{len(players)} players"


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def seconds(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f} s"


def shouted(word: str) -> str:
    return f"“{word.capitalize()}!”"
