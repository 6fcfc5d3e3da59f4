"""The words that were missed or slow in a drill, to be played by themselves."""

from collections.abc import Callable, Sequence
from functools import partial

from voicegame.decks.dealing import just_these
from voicegame.match.practice.review import Weak, weak_words
from voicegame.match.practice.scores import Attempt
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.widgets import Ui

MOST_WORDS, ACROSS = 21, 7
FEWEST_TO_DEAL = 3  # fewer come one by one, as there would be nothing to remember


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
        own = {item.word for item in deck.items}
        self.words = [weak for weak in weak_words(attempts) if weak.word in own]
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
        self.stack.close()
        self._play(just_these(self._deck, [weak.word for weak in self.words]))


def _why(weak: Weak) -> str:
    if weak.missed:
        return "Missed" if weak.missed == 1 else f"Missed {weak.missed} times"
    return f"Slow: {weak.slowest:.1f} s"
