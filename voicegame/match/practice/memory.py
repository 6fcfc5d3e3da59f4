"""What a player remembers of each word, and when it is due again, by FSRS.

Nothing of it is stored: it follows from their rounds. Days are ordinals of the local date.
"""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

KNOWN_DAYS = 7  # a known word can be left alone for this long
_STILL_KNOWN = 0.8  # chance of recalling it today
_MOST_REVIEWS = 20  # of a word. Older ones change little, and replaying them takes time

# A miss comes back within its run, so there are no steps of minutes. No fuzz: replays must agree.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Review(NamedTuple):
    """One word on one day. Only the first answer tests the memory."""

    day: int
    first_right: bool
    last_right: bool


class Memory:
    """`reviews` has those of each word, oldest first, and none after `today`."""

    def __init__(self, reviews: Mapping[str, Sequence[Review]], today: int) -> None:
        self.today = today
        self._cards = {word: _replayed(own) for word, own in reviews.items()}
        self._due_on = {word: card.due.toordinal() for word, card in self._cards.items()}
        for word, own in reviews.items():
            if not own[-1].last_right:
                self._due_on[word] = own[-1].day
        self._recall = {
            word: _SCHEDULER.get_card_retrievability(card, _moment(today))
            for word, card in self._cards.items()
        }

    def weakest_first(self, words: Iterable[str] | None = None) -> list[str]:
        """Those of `words`, or of all words, that have been asked before."""
        met = self._cards if words is None else [word for word in words if word in self._cards]
        return sorted(met, key=lambda word: (self._recall[word], self._due_on[word]))

    def due(self, words: Iterable[str] | None = None, in_days: int = 0) -> list[str]:
        """The words that are due today, or `in_days` from now, the weakest first."""
        by = self.today + in_days
        return [word for word in self.weakest_first(words) if self._due_on[word] <= by]

    def new(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if word not in self._cards]

    def known(self, words: Iterable[str]) -> list[str]:
        return [
            word
            for word in self.weakest_first(words)
            if (self._cards[word].stability or 0) >= KNOWN_DAYS
            and self._recall[word] >= _STILL_KNOWN
        ]


def this_day() -> int:
    return date.fromtimestamp(time.time()).toordinal()


def days_in_a_row(played: Collection[int], today: int) -> int:
    """A row that reached yesterday is not broken until today is over."""
    last = today if today in played else today - 1
    length = 0
    while last - length in played:
        length += 1
    return length


def _replayed(reviews: Sequence[Review]) -> Card:
    card = Card(card_id=0)
    for review in reviews[-_MOST_REVIEWS:]:
        rating = Rating.Good if review.first_right else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, _moment(review.day))
    return card


def _moment(day: int) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
