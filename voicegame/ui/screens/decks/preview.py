"""Every card of a deck before play, each with its trouble on it."""

from functools import partial

from pygame import FRect

from voicegame.decks.cards import Card
from voicegame.decks.reading import Draft, builtin_decks
from voicegame.decks.sheet import Sheet
from voicegame.games.wording import counted
from voicegame.session.deck_editor import DeckEditor, Look
from voicegame.session.own_deck import PASTED, name_of, source_of
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.card import CardScreen, draw_card, sentence, trouble_of
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.screens.decks.readings import Readings
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.widgets import Ui

FORGET = FRect(theme.HEADER.right - 150, theme.HEADER.top, 150, 50)
OPTIONS = FRect(theme.MARGIN, 72, 1232, 44)
CARDS = FRect(theme.MARGIN, 142, 1232, 452)  # any higher, and arrow keys stray to the options
NOTE = FRect(theme.MARGIN, 600, 1232, 32)
SHOWS = (("word", "The word"), ("picture", "Picture alone"), ("clue", "The clue"))


class PreviewScreen(Screen):
    """Using the deck closes every screen above `home`."""

    def __init__(self, editor: DeckEditor, home: Screen) -> None:
        super().__init__()
        self.evening, self.editor, self._home = editor.evening, editor, home
        self._pages = Pages(CARDS, 7, 3)
        self._readings: Readings | None = None
        self._wanted = False  # once the last change has been checked

    def dropped(self, path: str) -> bool:
        self.stack.replace(PreviewScreen(DeckEditor(self.evening, source_of(path)), self._home))
        return True

    def update(self) -> None:
        editor = self.editor
        editor.update()
        if editor.busy or editor.look is None:
            return
        if editor.look.sheet is None and self._readings is None:
            self._readings = Readings(editor.look.sheets, self._read_as)
        if self._wanted and editor.look.deck:
            editor.use()
            name, count = self.evening.shelf.name(editor.source), len(editor.look.deck.items)
            self.evening.tell(f"Alles Tomate! now uses “{name}”, with {count} cards.")
            while self.stack[-2] is not self._home and len(self.stack) > 2:
                self.stack.pop(-2).leave()
            self.stack.close()
        self._wanted = False

    def back(self) -> None:
        if self._readings and self.editor.look and self.editor.look.sheet:
            self._readings = None
        else:
            self.stack.close()

    def draw(self, ui: Ui) -> None:
        editor, look = self.editor, self.editor.look
        if self._readings:
            ui.header("Which way is it meant?", self.back)
            self._readings.draw(ui)
            return
        name = name_of(editor.source, editor.entry) if look else ""
        ui.header(name[:1].upper() + name[1:], self.back)
        if editor.source in self.evening.shelf.entries and editor.source not in builtin_decks():
            ui.button(FORGET, "Forget", self._ask_to_forget)
        if editor.error:
            picture, words = split_top(centred(theme.BODY.center, 900, 400), 110)
            title, message = split_top(words, 56)
            ui.icon("warning", picture.center, 104)
            ui.canvas.text("This cannot be read as a deck", title, theme.TITLE, bold=True)
            ui.canvas.paragraph(editor.error, message, theme.TEXT + 2)
        elif look and look.examined:
            self._draw_deck(ui, look, look.examined.draft)
        else:
            ui.canvas.text("Reading…", theme.BODY, theme.LARGE, theme.MUTED)

    def _draw_deck(self, ui: Ui, look: Look, draft: Draft) -> None:
        editor = self.editor
        shows, rest = split_left(OPTIONS, 460)
        part, other_way = split_left(rest, 460)
        options = SHOWS if any(card.row.clue for card in draft.cards) else SHOWS[:2]
        chosen = editor.entry.shows or draft.shows
        chosen = chosen if chosen in dict(options) else "picture"
        ui.choice(shows, "Cards show", options, chosen, lambda each: editor.change(shows=each))
        if (count := len(draft.parts)) > 1:
            parts = [(n, f"Part {n + 1} of {count}") for n in range(count)]
            now = min(editor.entry.part, count - 1)
            ui.choice(part, "Too long: play", parts, now, lambda n: editor.change(part=n))
        if len(look.sheets) > 1:
            readings = Readings(look.sheets, self._read_as)
            ui.button(
                other_way, "Read it another way", partial(setattr, self, "_readings", readings)
            )
        turner, add, use = columns(theme.FOOTER, 3, 20)
        note = ""
        for card, place in self._pages.lay_out(ui, self._shown(look, draft), turner):
            draw_card(ui, editor, card, place)
            ui.spot(Spot(f"card {card.key}", place, partial(self._edit, card.key)), 14)
            if self.focus.current == f"card {card.key}" and (trouble := trouble_of(editor, card)):
                note = sentence(trouble.message)
        ink = theme.GOLD if note or draft.lacking else theme.CREAM
        ui.canvas.text(note or self._summary(look, draft), NOTE, theme.SMALL + 2, ink)
        ui.button(add, "Add a word", lambda: self._edit(editor.new_key()), primary=not look.deck)
        label = "Use this deck" if look.deck else f"Needs {counted(draft.lacking, 'more word')}"
        want = partial(setattr, self, "_wanted", True)
        ui.button(use, label, want, primary=True, enabled=bool(look.deck), size=theme.LARGE)

    def _shown(self, look: Look, draft: Draft) -> list[Card]:
        """This part's cards and those that are in none, with the troubled ones first."""
        words = {item.word for item in look.deck.items} if look.deck else None
        faulty = {problem.card for problem in self.editor.problems if not problem.warning}
        cards = [c for c in draft.cards if not (c.playable and words) or c.item.word in words]
        return sorted(cards, key=lambda card: card.key not in faulty)

    def _summary(self, look: Look, draft: Draft) -> str:
        problems = self.editor.problems
        if look.deck is None:
            more = counted(draft.lacking, "more word")
            return f"A game needs {more}. Add some here, or in your list."
        hidden = sum(item.secret for item in look.deck.items)
        parts = [f"{len(look.deck.items)} cards in {len(look.deck.topics)} colours."]
        parts += [f"In play, {hidden} of them hide the word."] * bool(hidden)
        if faulty := {problem.card for problem in problems if problem.card and not problem.warning}:
            parts.append(f"Trouble on {len(faulty)}: choose a card to mend it.")
        elif self.evening.ears.model is None:
            parts.append("The words are checked as soon as the game can listen.")
        else:
            parts.append("Choose a card to hear it or change it.")
        return " ".join(
            [*parts, *[sentence(each.message) for each in problems if not each.card][:1]]
        )

    def _read_as(self, sheet: Sheet) -> None:
        self._readings, self._pages.page, self.focus.name = None, 0, None
        self.editor.change(way=sheet.way, part=0)

    def _edit(self, key: str) -> None:
        self.stack.push(CardScreen(self.editor, key))

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            self.evening.shelf.forget(self.editor.source)
            self.stack.close()

        pasted = self.editor.source.startswith(PASTED)
        message = "The pasted list is deleted." if pasted else "Your file stays as it is."
        message += " What you mended here is lost."
        answers = (("Keep", None), ("Forget it", forget))
        self.stack.push(Dialog(self.evening.ears, "Forget this deck?", message, answers))
