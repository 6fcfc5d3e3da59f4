"""Mends one card: its cells, its picture, and how its word is heard and said."""

from functools import partial
from pathlib import Path

from pygame import FRect

from voicegame.decks import pictures
from voicegame.decks.cards import ADDED, MAX_CLUE_LENGTH, NO_PICTURE, Card
from voicegame.decks.grid import Problem
from voicegame.games.wording import Caption
from voicegame.hearing.calls import Heard
from voicegame.match.words import deck_vocabulary
from voicegame.rules.deck import COLOURS, NO_DECK, Deck, Topic
from voicegame.session.deck_editor import DeckEditor
from voicegame.session.word_trial import WordTrial
from voicegame.ui import status
from voicegame.ui.drawing import cards, theme, typefaces
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.browser import BrowserScreen
from voicegame.ui.screens.decks.text_entry import TextEntry
from voicegame.ui.widgets import Ui

CARD = FRect(theme.MARGIN, 88, 290, 386)
PICTURE_BUTTONS = FRect(theme.MARGIN, 492, 290, 124)
FIELDS = FRect(344, 88, 912, 268)
MESSAGE = FRect(344, 370, 912, 104)
OFFERS = FRect(344, 492, 912, 56)
SOUND = FRect(344, 560, 912, 56)
LABELS = {
    "word": ("Word", "What the players shout"),
    "clue": ("Clue", "A translation or a sum, shown in place of the word"),
    "also": ("Other names", "These count too, as in puppy, hound"),
    "sounds_like": ("Listen for", "Only for a word that the game does not know"),
    "topic": ("Topic", ""),
}
LETTERS = 80  # of a field that are shown
AFTER_TYPING = 0.5  # seconds until the card is checked
DIMMED: theme.Colour = (*theme.TABLE[:3], 170)


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:]


def trouble_of(editor: DeckEditor, card: Card) -> Problem | None:
    trouble = editor.trouble(card)
    if (trouble is None or trouble.warning) and not typefaces.can_draw(card.item.clue):
        message = "this computer has no font for the clue's letters. Install one for its language."
        return card.problem("No font", message)
    return trouble


def draw_card(ui: Ui, editor: DeckEditor, card: Card, place: FRect) -> None:
    """As at a verdict, with a band for its trouble. One that is not played is dimmed."""
    deck = (editor.look and editor.look.deck) or NO_DECK
    topics = zip(deck.topics, COLOURS, strict=False)
    colour = next((each for topic, each in topics if card.item in topic.items), COLOURS[1])
    cards.item_card(card.item, colour, answer=True).draw(ui.canvas, place)
    if not card.playable:
        ui.canvas.box(place, DIMMED, place.width * 0.09)
    trouble = None if card.left_out else trouble_of(editor, card)
    if trouble or card.left_out:
        mild = trouble is None or trouble.warning
        band = FRect(place.left + place.width * 0.22, place.top + 3, place.width * 0.78 - 3, 28)
        ui.canvas.box(band.inflate(4, 4), theme.CREAM, 11)
        ui.canvas.box(band, theme.GOLD if mild else theme.ALARM, 9)
        label, ink = trouble.label if trouble else "Left out", theme.INK if mild else theme.CREAM
        ui.canvas.text(label, band.inflate(-8, 0), theme.SMALL - 1, ink, bold=True)


class CardScreen(Screen):
    """A `key` that no card has yet adds one."""

    def __init__(self, editor: DeckEditor, key: str) -> None:
        super().__init__()
        self.evening, self.editor, self._key = editor.evening, editor, key
        self._trial = WordTrial(self.evening, "")
        self._deck = NO_DECK
        self._field: str | None = None  # the one being typed in
        self._entry, self._typed_at = TextEntry("", 0), 0.0
        if self.card is None:
            self._type_in("word")

    @property
    def card(self) -> Card | None:
        return next((card for card in self.editor.cards if card.key == self._key), None)

    def enter(self) -> None:
        self.evening.ears.teach({})

    def leave(self) -> None:
        self._commit()
        self.evening.sounds.stop()
        if self._key.startswith(ADDED) and not self._cell("word").strip():
            self.editor.restore(self._key)

    def dropped(self, path: str) -> bool:
        self._mend(picture=str(Path(path).resolve()))
        return True

    def typed(self, text: str) -> None:
        if self._field:
            self._entry.insert(text)
            self._typed_at = self.evening.now()

    def press(self, press: Press) -> bool:
        if self._field is None:
            return False
        self._typed_at = self.evening.now()
        if self._entry.press(press):
            return True
        if press.move is not None:
            self._type_in(None)
            self.focus.name = "Done" if press.move is Move.SELECT else self.focus.name
        return press.move in (None, Move.SELECT, Move.BACK)

    def hear(self, heard: Heard) -> None:
        self._trial.hear(heard, self._deck)

    def update(self) -> None:
        if self.evening.now() > self._typed_at + AFTER_TYPING:
            self._commit()
        self.editor.update()
        self._trial.update()
        card, look = self.card, self.editor.look
        if card and card.item.word != self._trial.word:
            self._trial = WordTrial(self.evening, card.item.word)
        # It is listened for among the other cards, as in a game.
        items = [*(look.deck.items if look and look.deck else ())]
        items += [card.item] if card and card.playable and card.item not in items else []
        if (deck := Deck("", (Topic("", tuple(items)),))) != self._deck:
            self._deck, self.vocabulary = deck, deck_vocabulary(deck)

    def draw(self, ui: Ui) -> None:
        card = self.card
        ui.header("Change this card" if card else "Add a word", self.back)
        status.draw_meter(ui, self.evening.ears)
        has_topics = any(each.topic for each in self.editor.cards)
        for name, place in zip(list(LABELS)[: 4 + has_topics], rows(FIELDS, 5, 8), strict=False):
            self._draw_field(ui, name, place)
        leave_out, restore, done = columns(theme.FOOTER, 3, 20)
        ui.button(done, "Done", self.back, primary=True, size=theme.LARGE)
        if card is None:
            ui.canvas.box(CARD, theme.PANEL, 26, border=3)
            return
        draw_card(ui, self.editor, card, CARD)
        choose, remove = rows(PICTURE_BUTTONS, 2)
        self._button(ui, choose, "Choose a picture", self._choose_picture)
        has_picture = bool(card.item.picture or card.row.picture not in ("", NO_PICTURE))
        self._button(ui, remove, "No picture", partial(self._mend, picture=NO_PICTURE), has_picture)
        self._draw_message(ui, card)
        self._draw_offers(ui, card)
        self._draw_sound(ui, card)
        toggle = partial(self.editor.leave_out, card.key, not card.left_out)
        self._button(ui, leave_out, "Put it back" if card.left_out else "Leave it out", toggle)
        mended = card.key in self.editor.entry.mends and not card.key.startswith(ADDED)
        self._button(ui, restore, "Undo my changes", partial(self.editor.restore, card.key), mended)

    def _button(self, ui: Ui, area: FRect, label: str, action: Action, on: bool = True) -> None:
        def act() -> None:
            self._type_in(None)
            action()

        ui.button(area, label, act, enabled=on)

    def _draw_field(self, ui: Ui, name: str, place: FRect) -> None:
        (label, hint), active = LABELS[name], name == self._field
        title, box = split_left(place, 160)
        ui.canvas.text(label, title, theme.TEXT - 1, align="left")
        ui.canvas.box(box, theme.CREAM if active else theme.PANEL, 12)
        typing = f"{self._entry.before[-LETTERS + 10 :]}|{self._entry.after}"
        text = (typing if active else self._cell(name))[:LETTERS]
        ink = theme.INK if active else theme.CREAM if text else theme.FADED
        ui.canvas.text(text or hint, box.inflate(-28, 0), theme.TEXT, ink, "left", bold=bool(text))
        ui.spot(Spot(label, box, partial(self._type_in, name)), 12)

    def _draw_message(self, ui: Ui, card: Card) -> None:
        caption = self._trial.caption or self._advice(card)
        ui.canvas.box(MESSAGE, theme.CREAM, shadow=True)
        picture, words = split_left(MESSAGE.inflate(-32, -10), 56, 16)
        ui.icon(caption.icon, picture.center, 52)
        headline, detail = split_top(words, 40, 0) if caption.detail else (words, words)
        ui.canvas.text(caption.headline, headline, theme.LARGE, theme.INK, "left", bold=True)
        ui.canvas.paragraph(caption.detail, detail, theme.SMALL + 1, theme.SOFT_INK, "left")

    def _advice(self, card: Card) -> Caption:
        trouble, item = trouble_of(self.editor, card), card.item
        if card.left_out:
            return Caption("This card is left out", icon="sleep")
        if trouble and trouble.label == "Unknown word":
            unknown = f"The game does not know “{card.row.sounds_like or item.written}”"
            if card.playable:
                advice = f"It will listen for “{item.sounds_like}”. Try it aloud, or mend the word."
            else:
                advice = (
                    "Type English words that sound like it under Listen for, or it is left out."
                )
            return Caption(unknown, advice, "warning")
        if trouble:
            return Caption(trouble.label, sentence(trouble.message), "warning")
        return Caption("This card is ready", "Choose a line above to change it.", "tick")

    def _draw_offers(self, ui: Ui, card: Card) -> None:
        offers = self.editor.offers(card)
        meant = [word for word in offers.meant if " " not in word or " " in card.item.word][:1]
        buttons = [
            (f"I meant “{word}”", partial(self._mend, word=word, sounds_like="")) for word in meant
        ]
        buttons += [(f"Listen for “{like}”", partial(self._try, like)) for like in offers.alike]
        for (label, action), place in zip(buttons[:3], columns(OFFERS, 3), strict=False):
            self._button(ui, place, label, action)

    def _draw_sound(self, ui: Ui, card: Card) -> None:
        trial, ears = self._trial, self.evening.ears
        hear, attempt, record = columns(SOUND, 3)
        self._button(ui, hear, "Hear it", trial.say, bool(card.item.word))
        self._button(ui, attempt, "Try it aloud", trial.listen, ears.can_hear and card.playable)
        if trial.has_take:
            self._button(ui, record, "Delete my recording", trial.delete)
        else:
            self._button(
                ui, record, "Record my voice", trial.record, card.playable and not ears.deaf
            )

    def _cell(self, name: str) -> str:
        card, mends = self.card, self.editor.entry.mends.get(self._key, {})
        return mends.get(name, getattr(card.row, name) if card else "")

    def _type_in(self, name: str | None) -> None:
        self._commit()
        self._field = name
        if name:
            self._entry = TextEntry(self._cell(name), 4 * MAX_CLUE_LENGTH)
            self.focus.name = LABELS[name][0]

    def _commit(self) -> None:
        if self._field and self._entry.text != self._cell(self._field):
            # What was listened for belongs to the word that is gone.
            stale = {"sounds_like": ""} if self._field == "word" else {}
            self._mend(**stale, **{self._field: self._entry.text})

    def _mend(self, **cells: str) -> None:
        self._trial.caption = None
        self.editor.mend(self._key, **cells)

    def _try(self, like: str) -> None:
        self._mend(sounds_like=like)
        if self.evening.ears.can_hear:
            self._trial.listen()

    def _choose_picture(self) -> None:
        title, near = "Choose a picture", self.editor.source
        self.stack.push(BrowserScreen(self.evening, title, pictures.SUFFIXES, self.dropped, near))
