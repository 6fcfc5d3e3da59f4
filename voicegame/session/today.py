"""The day's practice: the words of the deck that are due, asked as in Name It!."""

from functools import partial

from voicegame.decks import album
from voicegame.games.catalogue import GAMES
from voicegame.games.nameit.dealer import asking
from voicegame.games.wording import Caption, counted
from voicegame.match.practice.memory import Memory
from voicegame.match.practice.today import TodayDealer, words_in_play
from voicegame.rules.deck import Deck, Topic
from voicegame.session.drill_session import DrillSession, some_seed
from voicegame.session.practiser import Practiser
from voicegame.storage import records
from voicegame.storage.history import TODAY, History


class TodaySession(DrillSession):
    """The practiser's records must have been read."""

    mode = TODAY
    title = "Today"

    def __init__(self, practiser: Practiser, seed: int | None = None) -> None:
        assert practiser.history
        memory = practiser.history.memory
        words = words_in_play(practiser.words, memory)
        items = tuple(practiser.cards[word] for word in words)
        album.preload(item.picture for item in items)
        deck = Deck(practiser.deck.name, (Topic(self.title, items),))
        self.dealer = TodayDealer(partial(asking, deck), words, memory, some_seed(seed))
        super().__init__(practiser, GAMES[self.dealer.game.key], self.dealer)

    @property
    def task(self) -> str:
        return "Shout the word for each card. To be told it, say “referee pass” or press N."

    @property
    def message(self) -> Caption:
        history = self.practiser.history
        if not self.drill.attempts:
            return Caption("Time is up", icon="hourglass")
        detail = _next_words(history.memory, self.practiser.words) if history else ""
        return Caption("Done for today!", detail, "party")

    @property
    def went_badly(self) -> bool:
        return not self.drill.attempts

    @property
    def again_label(self) -> str:
        return "More words"

    def again(self) -> "TodaySession":
        return TodaySession(self.practiser)

    def _as_run(self) -> records.Run:
        player, deck = self.practiser.profile.id, self.practiser.deck.name
        return records.Run(player, TODAY, self.began, 0, self.score.right, 0, deck)


def is_done(history: History, words: list[str]) -> bool:
    """Whether the day's words have been played, or other play has left none."""
    memory = history.memory
    is_waiting = bool(memory.due(words) or memory.new(words))
    return history.done_today or (memory.today in history.days and not is_waiting)


def what_is_waiting(history: History, words: list[str]) -> str:
    memory = history.memory
    if is_done(history, words):
        return _next_words(memory, words)
    due = len(memory.due(words))
    new = len(memory.new(words_in_play(words, memory)))
    if due:
        return f"{counted(due, 'word')} due" + (f", and {new} new." if new else ".")
    if new:
        return f"{counted(new, 'new word')} to meet."
    return "Nothing is due. A short review keeps your days in a row."


def _next_words(memory: Memory, words: list[str]) -> str:
    if due := memory.due(words, in_days=1):
        return f"{counted(len(due), 'word')} due tomorrow."
    return f"Come back tomorrow for {'new words' if memory.new(words) else 'a short review'}."
