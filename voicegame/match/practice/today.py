"""Deals the day's words one by one: those that are due, and then new ones while there is time."""

from collections import Counter
from collections.abc import Callable, Sequence

from voicegame.match.practice.dealer import Dealer, Weakness
from voicegame.match.practice.memory import Memory
from voicegame.rules.game import Game

MOST_WORDS = 49  # about three minutes of them, and as many as a game listens for
MOST_TO_LEARN = 7  # no more new words once so many of them have been missed
MOST_TRIES = 3
CARDS_BETWEEN_TRIES = 3
WORDS_AHEAD = 10  # for one who wants to practise when nothing is due or new


def words_in_play(words: Sequence[str], memory: Memory) -> list[str]:
    """A day's share of a list, in its order: the due words, then new ones, then the weakest."""
    by_need = dict.fromkeys(memory.due(words) + memory.new(words) + memory.weakest_first(words))
    chosen = set(list(by_need)[:MOST_WORDS])
    return [word for word in words if word in chosen]


class TodayDealer(Dealer):
    """`ask` makes the position in which a word is the answer."""

    run_seconds = 180.0

    def __init__(
        self, ask: Callable[[str], Game], words: Sequence[str], memory: Memory, seed: int
    ) -> None:
        super().__init__(0, Weakness(words), seed)  # a word stays until it has been right
        self._ask = ask
        # Shuffled, so that a word cannot be told from its place in the list.
        words = self._random.sample(words, len(words))
        self._new = memory.new(words)
        self._queue = memory.due(words) + self._new or memory.weakest_first(words)[:WORDS_AHEAD]
        self._misses: Counter[str] = Counter()
        self.game: Game = ask(self._queue[0])

    @property
    def words_left(self) -> int:
        return len(self._queue)

    def play_on(self) -> bool:
        word = self._queue.pop(0)
        if self.weakness.is_weak(word):
            self._misses[word] += 1
            if self._misses[word] < MOST_TRIES:
                self._queue.insert(CARDS_BETWEEN_TRIES, word)
        if sum(new in self._misses for new in self._new) >= MOST_TO_LEARN:
            unseen = set(self._new) - set(self._misses)
            self._queue = [each for each in self._queue if each not in unseen]
        self.finished = not self._queue
        if self._queue:
            self.game = self._ask(self._queue[0])
        return False

    def redraw(self) -> None:
        """The word stays: there is no score to gain by thinking through a pause."""
