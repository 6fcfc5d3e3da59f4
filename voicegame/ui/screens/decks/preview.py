"""A deck before play: its list as it is read, and its cards, each with its trouble on it."""

from functools import partial

from pygame import FRect

from voicegame.decks.cards import Card
from voicegame.decks.grid import UNCLEAR, Choices, Problem
from voicegame.decks.reading import Draft, builtin_decks
from voicegame.games.wording import counted
from voicegame.session.deck_editor import DeckEditor, Look
from voicegame.session.own_deck import PASTED, choices_of, name_of, source_of
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.card import CardScreen, draw_card, sentence, trouble_of
from voicegame.ui.screens.decks.grid import LEFT, GridView, chip
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.widgets import Ui

FORGET = FRect(theme.HEADER.right - 150, theme.HEADER.top, 150, 50)
OPTIONS = FRect(theme.MARGIN, 72, 1232, 44)
CARDS = FRect(theme.MARGIN, 142, 1232, 452)  # any higher, and arrow keys stray to the options
NOTE = FRect(theme.MARGIN, 600, 1232, 32)
VIEWS = ("List", "Cards", "Notes")
NOTES_ON_A_PAGE = 8
LONGEST_SUMMARY = 120  # letters
HINT = "Choose one to hear it or change it."
SHOWS = (("word", "The word"), ("picture", "Picture alone"), ("clue", "The clue"))


class PreviewScreen(Screen):
    """Using the deck closes every screen above `home`."""

    def __init__(self, editor: DeckEditor, home: Screen) -> None:
        super().__init__()
        self.evening, self.editor, self._home = editor.evening, editor, home
        self._pages = Pages(CARDS, 7, 3)
        self._grid = GridView(editor, self._edit)
        self._notes = Pages(CARDS, 1, NOTES_ON_A_PAGE, 6)
        self._view = "Cards" if editor.source in builtin_decks() else "List"
        self._wanted = False  # once the last change has been checked

    def dropped(self, path: str) -> bool:
        self.stack.replace(PreviewScreen(DeckEditor(self.evening, source_of(path)), self._home))
        return True

    def update(self) -> None:
        editor = self.editor
        editor.update()
        if editor.busy or editor.look is None:
            return
        if self._wanted and editor.look.deck and not editor.error:
            editor.use()
            name, count = self.evening.shelf.name(editor.source), len(editor.look.deck.items)
            self.evening.tell(f"The deck is now “{name}”, with {count} cards.")
            while self.stack[-2] is not self._home and len(self.stack) > 2:
                self.stack.pop(-2).leave()
            self.stack.close()
        self._wanted = False

    def draw(self, ui: Ui) -> None:
        editor, look = self.editor, self.editor.look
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
            if choices_of(editor.entry) != Choices():
                _, middle, _ = columns(theme.FOOTER, 3, 20)
                ui.button(
                    middle, "Let the game guess", partial(editor.choose, Choices()), primary=True
                )
        elif look:
            self._draw_deck(ui, look)
        else:
            ui.canvas.text("Reading…", theme.BODY, theme.LARGE, theme.MUTED)

    def _draw_deck(self, ui: Ui, look: Look) -> None:
        draft = look.examined.draft if look.examined else None
        turner, add, use = columns(theme.FOOTER, 3, 20)
        self._draw_options(ui, look, draft)
        trouble = None
        if draft and self._view == "Cards":
            trouble = self._draw_cards(ui, look, draft, turner)
        elif draft and self._view == "Notes":
            self._draw_notes(ui, turner)
        else:
            trouble = self._grid.draw(ui, look.sheet, turner)
        problems = self.editor.problems
        trouble = trouble or next((each for each in problems if each.label and not each.card), None)
        note = sentence(trouble.message.partition(" Choose ")[0]) if trouble else look.refusal
        if trouble and trouble.label == UNCLEAR:
            note += " Change it above, or use it as shown."
        ink = theme.GOLD if note or not look.deck else theme.CREAM
        ui.canvas.text(note or self._summary(look), NOTE, theme.SMALL + 2, ink)
        lacking = draft.lacking if draft else 0
        new = partial(self._edit, self.editor.new_key())
        ui.button(add, "Add a word", new, primary=bool(lacking), enabled=bool(draft))
        label = "Use it as shown" if self.editor.is_unclear else "Use this deck"
        label = f"Needs {counted(lacking, 'more word')}" if lacking else label
        want = partial(setattr, self, "_wanted", True)
        ui.button(use, label, want, primary=True, enabled=bool(look.deck), size=theme.LARGE)

    def _draw_options(self, ui: Ui, look: Look, draft: Draft | None) -> None:
        editor, sheet = self.editor, look.sheet
        views, rest = split_left(OPTIONS, LEFT)
        first, second = columns(rest, 2)
        for view, place in zip(VIEWS, columns(views, len(VIEWS), 4), strict=True):
            show = partial(setattr, self, "_view", view)
            chip(ui, place, view, view, view == self._view, show, theme.TEXT - 2)
        if len(sheet.names) > 1 and self._view != "Cards":
            sheets = [(name, name) for name in sheet.names]
            ui.choice(first, "Sheet", sheets, sheet.name, lambda name: editor.choose(Choices(name)))
        elif draft:
            options = SHOWS if any(card.row.clue for card in draft.cards) else SHOWS[:2]
            chosen = editor.entry.shows or draft.shows
            chosen = chosen if chosen in dict(options) else "picture"
            ui.choice(first, "Cards show", options, chosen, lambda each: editor.change(shows=each))
        if draft and (count := len(draft.parts)) > 1:
            parts = [(n, f"Part {n + 1} of {count}") for n in range(count)]
            now = min(editor.entry.part, count - 1)
            ui.choice(second, "Too long: play", parts, now, lambda n: editor.change(part=n))

    def _draw_cards(self, ui: Ui, look: Look, draft: Draft, turner: FRect) -> Problem | None:
        """Returns the trouble of the card that has the focus."""
        focused = None
        for card, place in self._pages.lay_out(ui, self._shown(look, draft), turner):
            draw_card(ui, self.editor, card, place)
            ui.spot(Spot(f"card {card.key}", place, partial(self._edit, card.key)), 14)
            if self.focus.current == f"card {card.key}":
                focused = trouble_of(self.editor, card)
        return focused

    def _draw_notes(self, ui: Ui, turner: FRect) -> None:
        """Every problem, and then every warning."""
        problems = sorted(self.editor.problems, key=lambda problem: problem.warning)
        for problem, place in self._notes.lay_out(ui, problems, turner):
            ui.canvas.box(place, theme.PANEL, 10)
            ink = theme.CREAM if problem.warning else theme.BAD
            text = sentence(str(problem))
            ui.canvas.paragraph(text, place.inflate(-28, -2), theme.SMALL, ink, "left")
        if not problems:
            ui.canvas.text("All of the list is read, and nothing is wrong.", CARDS, theme.LARGE)

    def _shown(self, look: Look, draft: Draft) -> list[Card]:
        """This part's cards and those that are in none, with the troubled ones first."""
        words = {item.word for item in look.deck.items} if look.deck else None
        faulty = {problem.card for problem in self.editor.problems if not problem.warning}
        cards = [c for c in draft.cards if not (c.playable and words) or c.item.word in words]
        return sorted(cards, key=lambda card: card.key not in faulty)

    def _summary(self, look: Look) -> str:
        if look.deck is None:
            return "A game needs more words. Add some here, or in your list."
        problems = self.editor.problems
        total = sum(card.playable for card in self.editor.cards)
        parts = [f"{total} cards."]
        if faulty := {problem.card for problem in problems if problem.card and not problem.warning}:
            parts.append(f"Trouble on {len(faulty)}: choose a card to mend it.")
        elif self.evening.ears.model is None:
            parts.append("The words are checked as soon as the game can listen.")
        notes = [sentence(str(problem)) for problem in problems if not problem.card]
        if len(notes) > 1 or len("".join([*parts, *notes])) > LONGEST_SUMMARY:
            notes = [f"See Notes for {counted(len(notes), 'remark')} on how the list is read."]
        return " ".join([*parts, *notes]) if faulty or notes else f"{' '.join(parts)} {HINT}"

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
