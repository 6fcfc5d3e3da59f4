"""The words that were missed or slow in a game or a drill, to be played by themselves."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from voicegame.decks.dealing import in_colours
from voicegame.match.practice.review import Weak, attempts_of, weak_words
from voicegame.match.practice.scores import Attempt
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.session.game_session import Session, deal
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen, Stack
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.widgets import Ui

MOST_WORDS, ACROSS = 21, 7
FEWEST_TO_DEAL = 3  # fewer come one by one, as there would be nothing to remember
WORDS_TO_A_COLOUR, MOST_COLOURS = 4, 3


class ReviewScreen(Screen):
    """`play` is given a deck of just these words, once this screen has closed."""

    def __init__(
        self,
        evening: Evening,
        deck: Deck,
        attempts: Sequence[Attempt],
        play: Callable[[Deck], object],
    ) -> None:
        super().__init__()
        self.evening, self._deck, self._play = evening, deck, play
        self._items = {item.word: item for item in deck.items}
        self.words = [weak for weak in weak_words(attempts) if weak.word in self._items]
        self._more = max(0, len(self.words) - MOST_WORDS)
        del self.words[MOST_WORDS:]

    def draw(self, ui: Ui) -> None:
        ui.header("Words to practise" + f": the worst {MOST_WORDS}" * bool(self._more), self.back)
        lines = [self.words[at : at + ACROSS] for at in range(0, len(self.words), ACROSS)]
        area = centred(theme.BODY.center, theme.BODY.width, min(536, 270 * len(lines)))
        for some, line in zip(lines, rows(area, len(lines), 8), strict=True):
            for weak, place in zip(some, columns(line, len(some), 14, 164), strict=True):
                card, note = split_top(place, -30, 6)
                cards.yard_card(self._deck, weak.word, answer=True).draw(ui.canvas, card)
                ink = theme.BAD if weak.missed else theme.GOLD
                ui.canvas.text(_why(weak), note, theme.SMALL + 1, ink, bold=True)
                say = partial(self.evening.sounds.say, weak.word)
                ui.spot(Spot(f"card {weak.word}", card, say))
        if len(self.words) < FEWEST_TO_DEAL:
            play, action = centred(theme.FOOTER.center, 400, 64), self._one_by_one
        else:
            single, play = columns(theme.FOOTER, 2, 20, 400)
            ui.button(single, "One by one", self._one_by_one, icon="book")
            action = self._deal
        ui.button(play, "Play just these", action, primary=True, size=theme.LARGE)

    def _one_by_one(self) -> None:
        words = [weak.word for weak in self.words]
        self.stack.push(LearnScreen(self.evening, (self._deck, words)))

    def _deal(self) -> None:
        items = [self._items[weak.word] for weak in self.words]
        colours = max(1, min(MOST_COLOURS, len(items) // WORDS_TO_A_COLOUR))
        self.stack.close()
        self._play(replace(self._deck, topics=in_colours(items, colours)))


def offer_review(
    ui: Ui, area: FRect, stack: Stack, session: Session, table: Callable[[Session], Screen]
) -> None:
    """A button for the end of a game, if any word needs practice. `table` shows a new game."""
    evening, game = session.evening, session.match.game

    def play(deck: Deck) -> None:
        session.finish()
        hooks = replace(session.hooks, seed=None)
        stack.replace(table(deal(evening, game.key, session.party, deck, hooks)))

    review = ReviewScreen(evening, game.deck, attempts_of(session.match.history.verdicts), play)
    if review.words:
        ui.button(area, "Words to practise", partial(stack.push, review))


def _why(weak: Weak) -> str:
    if weak.missed:
        return "Missed" if weak.missed == 1 else f"Missed {weak.missed} times"
    return f"Slow: {weak.slowest:.1f} s"
