"""What a game came to, word by word and player by player."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import TypeVar

from voicegame.games.catalogue import GAMES
from voicegame.match.practice.review import weak_words
from voicegame.match.practice.scores import Attempt
from voicegame.rules.deck import Item
from voicegame.storage import background
from voicegame.storage.records import Result, Round
from voicegame.storage.sittings import Listed, Sitting, list_sittings, load_sitting

Key = TypeVar("Key")


@dataclass(frozen=True)
class Ask:
    """One round, with the `rounds` of all seats. `seconds` is the time to the first right call."""

    rounds: tuple[Round, ...]
    taken: bool
    wrong: int
    seconds: float | None

    @property
    def result(self) -> Result:
        return Result.RIGHT if self.taken else Result.WRONG if self.wrong else Result.SILENT


@dataclass(frozen=True)
class Word:
    """A line of the report. In a game without a deck, `item` stands for a kind of position."""

    item: Item
    asks: tuple[Ask, ...]

    @property
    def missed(self) -> int:
        """How often nobody took it."""
        return sum(not ask.taken for ask in self.asks)

    @property
    def wrong(self) -> int:
        return sum(ask.wrong for ask in self.asks)

    @property
    def seconds(self) -> float | None:
        return _mean(ask.seconds for ask in self.asks)


@dataclass(frozen=True)
class Player:
    """A column of the report, under the last name that they had."""

    name: str
    rounds: tuple[Round, ...]

    @property
    def results(self) -> Counter[Result]:
        return Counter(one.result for one in self.rounds)

    def rounds_of(self, word: Word) -> list[Round]:
        return [one for one in self.rounds if one.card == word.item.word]


@dataclass(frozen=True)
class Report:
    """`words` has the hardest first. `hard` has those of the deck that were missed or slow."""

    sitting: Sitting
    words: tuple[Word, ...]
    players: tuple[Player, ...]
    hard: frozenset[str]

    @property
    def title(self) -> str:
        return title_of(self.sitting.game, self.sitting.deck.name)


def report_of(sitting: Sitting, rounds: Sequence[Round]) -> Report:
    """Sum up the rounds of one game, which come oldest first."""
    asks: dict[str, list[Ask]] = {}
    attempts = []
    for seats in _grouped(rounds, lambda one: one.number):
        times = [one.reaction for one in seats if one.right and one.reaction is not None]
        wrong = sum(one.result is Result.WRONG for one in seats)
        ask = Ask(tuple(seats), seats[0].taken, wrong, min(times, default=None))
        asks.setdefault(seats[0].card, []).append(ask)
        attempts.append(Attempt(seats[0].card, None, ask.taken and not wrong, ask.seconds))
    items = {item.word: item for item in sitting.deck.items}
    words = [Word(items.get(card, Item(card)), tuple(own)) for card, own in asks.items()]
    named = [one for one in rounds if one.player]
    by_player = _grouped(named, lambda one: one.profile_id or one.player)
    players = [Player(own[-1].player, tuple(own)) for own in by_player]
    return Report(
        sitting,
        tuple(sorted(words, key=_hardness, reverse=True)),
        tuple(sorted(players, key=lambda player: player.name.casefold())),
        frozenset(weak.word for weak in weak_words(attempts) if weak.word in items),
    )


def list_reports() -> list[Listed]:
    """The stored games, the newest first. It waits for the disk."""
    background.flush()
    return [each for each in list_sittings() if each.game in GAMES]


def load_report(sitting_id: str) -> Report | None:
    """The report of a stored game, or None if it is gone. It waits for the disk."""
    background.flush()
    stored = load_sitting(sitting_id)
    return report_of(*stored) if stored else None


def fresh_report(sitting: Sitting, latest: Sequence[Round]) -> Report:
    """The report of a game just played. Only rounds from before it was resumed need the disk."""
    first = min((one.number for one in latest), default=None)
    background.flush()
    began, stored = load_sitting(sitting.id) or (sitting, [])
    earlier = [one for one in stored if first is None or one.number < first]
    return report_of(began, [*earlier, *latest])


def title_of(game: str, deck: str) -> str:
    title = GAMES[game].rules.title
    return f"{title} {deck[:1].upper()}{deck[1:]}".strip()


def date_of(at: float) -> str:
    moment = datetime.fromtimestamp(at)
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M}"


def mean_time(rounds: Iterable[Round]) -> float | None:
    """Seconds to the right word, in the mean."""
    return _mean(one.reaction for one in rounds if one.right)


def _hardness(word: Word) -> tuple[float, int, float, float]:
    asked = len(word.asks)
    return word.missed / asked, word.missed, word.wrong / asked, word.seconds or 0


def _mean(times: Iterable[float | None]) -> float | None:
    known = [seconds for seconds in times if seconds is not None]
    return fmean(known) if known else None


def _grouped(rounds: Iterable[Round], key: Callable[[Round], Key]) -> Iterable[list[Round]]:
    groups: dict[Key, list[Round]] = {}
    for one in rounds:
        groups.setdefault(key(one), []).append(one)
    return groups.values()
