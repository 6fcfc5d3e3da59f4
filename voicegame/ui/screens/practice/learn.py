"""Picture by picture: hear the name, say it, and see whether the game understood."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import Caption, shouted
from voicegame.hearing.calls import Heard
from voicegame.match.homophones import same_sounds
from voicegame.match.pacing import ROOM_ECHO
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.layout import centred, columns, grid, split_left
from voicegame.ui.screen import Screen
from voicegame.ui.screens.table.banner import draw_caption
from voicegame.ui.widgets import Ui

TRIES = 3  # then it moves on, so that a word that will not work does not end the fun
SHOW_RESULT = 1.4
_BEFORE_THE_NAME = 0.35
_WITH_THE_DECK = next(key for key, kind in GAMES.items() if kind.uses_deck)

CARD_CENTRE = (640, 292)
PROGRESS = FRect(90, 508, 1100, 12)
BANNER = FRect(90, 532, 1100, 88)
BUTTONS = FRect(90, theme.FOOTER.top, 1100, 60)
LEFT_OVER = FRect(90, 110, 1100, 390)
MOST_LEFT_OVER = 14


class LearnScreen(Screen):
    """With `review`, only those words of that deck come up, and a secret one is not told first."""

    def __init__(self, evening: Evening, review: tuple[Deck, Sequence[str]] | None = None) -> None:
        super().__init__()
        self.evening = evening
        self._deck, self._reviewing = review[0] if review else evening.deck(), bool(review)
        self.understood: set[str] = set()
        self._said: Caption | None = None
        self._name_at: float | None = None  # when the game says the word
        self._turn_from = 0.0  # when the player may say it
        self._next_at: float | None = None
        self._secret = False  # whether the word on show is still to be recalled
        self._choose_set(_WITH_THE_DECK)
        if review:
            self._begin(review[1])

    @property
    def word(self) -> str | None:
        """The word on show, or None after the last."""
        return self._words[self._index] if self._index < len(self._words) else None

    @property
    def _written(self) -> str:
        return self._deck.written(self.word or "")

    @property
    def urgent(self) -> bool:
        return self.word is not None and self._name_at is None and self._next_at is None

    def enter(self) -> None:
        self.evening.ears.teach({})

    def leave(self) -> None:
        self.evening.sounds.stop()

    def hear(self, heard: Heard) -> None:
        if self.word is None or self._next_at is not None:
            return
        words = [call.word for call in heard.calls if call.start >= self._turn_from]
        unclear = any(not s.understood and s.start >= self._turn_from for s in heard.shouts)
        if {self.word, *same_sounds(self._deck).get(self.word, ())} & set(words):
            self.understood.add(self.word)
            self._said = Caption(f"{shouted(self._written)} That's it!", icon="tick")
            self._finish_word("win")
        elif words or unclear:
            self._tries += 1
            heard_as = (
                f"I heard “{self._deck.written(words[0])}”" if words else "I didn't catch that"
            )
            if self._tries < TRIES:
                say = "." if self._secret else f": say “{self._written}”."
                self._said = Caption(heard_as, f"Try again{say}", "question")
            else:
                tricky = f"It was: {self._written}." if self._secret else "That's a tricky one."
                self._said = Caption(heard_as, f"{tricky} On to the next.", "question")
                self._finish_word("flip")

    def update(self) -> None:
        now = self.evening.now()
        if self._next_at is not None and now >= self._next_at:
            self._go_to(self._index + 1)
        elif self.word and self._name_at is not None and now >= self._name_at:
            seconds = self.evening.sounds.say(self.word) if self.evening.audible else 0
            # The game's own voice must not pass the test in the player's place.
            self._name_at, self._turn_from = None, now + (seconds + ROOM_ECHO if seconds else 0)

    def caption(self) -> Caption:
        if self.word is None:
            right = len(self.understood & set(self._words))
            left = len(self._words) - right
            detail = f"{left} still to learn." if left else "Well done!"
            icon = "book" if left else "trophy"
            return Caption(f"I understood {right} of {len(self._words)} words", detail, icon)
        if self._secret:
            return self._said or Caption("Shout the word!", icon="megaphone")
        if self.evening.now() < self._turn_from and self._next_at is None:
            return Caption(f"Listen: “{self._written}”", icon="ear")
        return self._said or Caption(f"Your turn: say “{self._written}”", icon="megaphone")

    def draw(self, ui: Ui) -> None:
        ui.header("Learn the words", self.back)
        status.draw_meter(ui, self.evening.ears)
        ui.canvas.bar(PROGRESS, self._index / len(self._words), theme.GOLD, theme.PANEL)
        if self.word is None or not status.draw_status(ui, self.evening.ears, BANNER):
            draw_caption(ui, self.caption(), BANNER)
        choice, buttons = split_left(BUTTONS, 430, 18)
        if self._reviewing:
            buttons = BUTTONS
        else:
            ui.choice(choice, "Words of", self._sets(), self._game, self._choose_set)
        if self.word is None:
            self._draw_left_over(ui, buttons)
            return
        self._draw_cards(ui, self.word)
        previous, again, following = columns(buttons, 3, 18)
        step_back = partial(self._go_to, self._index - 1)
        ui.button(previous, "Previous", step_back, enabled=self._index > 0)
        ui.button(again, "Hear it", partial(self._go_to, self._index, tell=True), icon="speaker")
        ui.button(following, "Next", partial(self._go_to, self._index + 1), primary=True)

    def _draw_cards(self, ui: Ui, word: str) -> None:
        card = centred(CARD_CENTRE, *board_of(self._game).large_face)
        face = cards.yard_card(self._deck, word) if self._secret else self._face(word)
        face.draw(ui.canvas, card)
        count = f"{self._index + 1} of {len(self._words)}"
        ui.canvas.text(count, FRect(90, 456, 300, 40), theme.TEXT, theme.MUTED, "left")
        if word in self.understood:
            badge = card.right + 24, card.top + 52
            ui.canvas.disc(badge, 52, theme.CREAM)
            ui.icon("tick", badge, 64)

    def _draw_left_over(self, ui: Ui, buttons: FRect) -> None:
        missed = [word for word in self._words if word not in self.understood]
        shown = missed[:MOST_LEFT_OVER]
        lines = 1 + (len(shown) > MOST_LEFT_OVER // 2)
        across = -(-len(shown) // lines)
        area = centred(LEFT_OVER.center, 154 * across, 190 * lines)
        for word, place in zip(shown, grid(area, across, lines, 14), strict=False):
            self._face(word).draw(ui.canvas, place)
        if not missed:
            ui.icon("party", LEFT_OVER.center, 280)
        retry, done = columns(buttons, 2, 18)
        again = partial(self._begin, missed)
        ui.button(retry, "Try these again", again, primary=True, enabled=bool(missed))
        ui.button(done, "Done", self.back, primary=not missed)

    def _face(self, word: str) -> cards.Face:
        return board_of(self._game).face(self._deck, word)

    def _sets(self) -> list[tuple[str, str]]:
        """The deck, and the calls of each game that has its own."""
        own = [(key, kind.rules.title) for key, kind in GAMES.items() if not kind.uses_deck]
        return [(_WITH_THE_DECK, self._deck.name.capitalize()), *own]

    def _choose_set(self, game: str) -> None:
        # Listen for every word, or the one on show would always pass.
        self._game, self.vocabulary = game, GAMES[game].vocabulary(self._deck)
        self._begin([word.name for word in self.vocabulary.words])

    def _begin(self, words: Sequence[str]) -> None:
        self._words = words
        self._go_to(0)

    def _go_to(self, index: int, tell: bool = False) -> None:
        self._index, self._tries = index, 0
        self._said = self._next_at = None
        self._name_at = self.evening.now() + _BEFORE_THE_NAME
        self._turn_from = float("inf")
        self._secret = self._reviewing and not tell and self._deck.hides(self.word or "")
        if self._secret:
            self._name_at, self._turn_from = None, self.evening.now()

    def _finish_word(self, sound: str) -> None:
        if self.evening.audible:
            self.evening.sounds.play(sound)
        if self._secret:
            self._secret, self._name_at = False, self.evening.now() + _BEFORE_THE_NAME
        self._next_at = self.evening.now() + SHOW_RESULT
