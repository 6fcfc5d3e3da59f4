"""The day's practice: the words of the deck that are due, asked as in Name It!."""

from functools import partial

from voicegame.games.catalogue import GAMES
from voicegame.games.nameit.dealer import asking
from voicegame.games.wording import Caption, counted
from voicegame.match.practice.memory import Memory
from voicegame.match.practice.today import TodayDealer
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
        ask = partial(asking, practiser.deck)
        self.dealer = TodayDealer(ask, practiser.words, practiser.history.memory, some_seed(seed))
        super().__init__(practiser, GAMES[self.dealer.game.key], self.dealer)

    @property
    def task(self) -> str:
        return "Shout the word for each card. If you don't know it, you are told."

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
    """Whether the day's words have been played, or there are none."""
    return history.done_today or not (history.memory.due(words) or history.memory.new(words))


def what_is_waiting(history: History, words: list[str]) -> str:
    if is_done(history, words):
        return _next_words(history.memory, words)
    due, new = len(history.memory.due(words)), len(history.memory.new(words))
    if not due:
        return f"{counted(new, 'new word')} to meet."
    return f"{counted(due, 'word')} due" + (f", and {new} new." if new else ".")


def _next_words(memory: Memory, words: list[str]) -> str:
    wait = max(1, memory.days_until_due(words) or 0)
    when = "tomorrow" if wait == 1 else f"in {wait} days"
    if wait > 1 and memory.new(words):
        return "Come back tomorrow for new words."
    return f"{counted(len(memory.due(words, wait)), 'word')} due {when}."
