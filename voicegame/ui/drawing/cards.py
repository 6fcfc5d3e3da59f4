"""The faces and backs of cards. Each function paints one card into an area."""

import math
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from voicegame.rules.checkout import AISLES, CHECK_OUT
from voicegame.rules.deck import COLOURS, Deck, Grocery, Item
from voicegame.ui.drawing import pictures, theme
from voicegame.ui.drawing.canvas import Canvas, Point
from voicegame.ui.drawing.layout import centred, columns, rows, split_top
from voicegame.ui.drawing.palette import CARD_COLOURS, ink_on

# Chinese and Japanese have no spaces to break a line at.
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]+")
# As on a die, for children who do not read numerals yet.
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    "one": ((0, 0),),
    "two": _CORNERS[:2],
    "three": (*_CORNERS[:2], (0, 0)),
    "four": _CORNERS,
    "five": (*_CORNERS, (0, 0)),
    "six": (*_CORNERS, (-1, 0), (1, 0)),
}


@dataclass(frozen=True)
class Face:
    """One side of a card. Equal keys paint the same, so that it is painted only once."""

    key: Hashable
    paint: Callable[[Canvas, FRect], None]

    def draw(self, canvas: Canvas, area: FRect, zoom: Point = (1, 1)) -> None:
        canvas.sprite(self.key, area, self.paint, zoom=zoom)

    def fly(self, canvas: Canvas, own: FRect, now: FRect) -> None:
        """Draw it at a size that changes every frame, by scaling it from its `own` size."""
        zoom = round(now.width / own.width, 3), round(now.height / own.height, 3)
        self.draw(canvas, centred(now.center, own.width, own.height), zoom)


def turn(canvas: Canvas, area: FRect, first: Face, second: Face, share: float) -> None:
    """A card turning from one side to the other, with `share` from 0 to 1."""
    (first if share < 0.5 else second).draw(canvas, area, (abs(1 - 2 * share), 1))


def symbol(canvas: Canvas, colour: str, centre: Point, size: float) -> None:
    canvas.image(lambda px: pictures.colour_symbol(colour, px, ink_on(colour)), centre, size)


def yard_card(deck: Deck, word: str, answer: bool = False) -> Face:
    """A secret card has its word on it only as the `answer`."""
    return item_card(*_find(deck, word), answer)


def choice_card(deck: Deck, word: str) -> Face:
    """An answer to pick: a secret card's word, without what it could be matched by."""
    item, colour = _find(deck, word)
    return item_card(Item(word, spelling=item.spelling) if item.secret else item, colour)


def item_card(item: Item, colour: str, answer: bool = False) -> Face:
    def paint(canvas: Canvas, area: FRect) -> None:
        window, name = _framed(canvas, area, colour)
        inside = window.inflate(-window.width * 0.1, -window.height * 0.1)
        has_picture = _item_picture(canvas, item, inside)
        label = item.written
        if item.secret and not answer:
            label = item.clue.replace("\n", ", ") if has_picture and item.clue else "?"
        if has_picture or item.clue:
            canvas.text(label, name, name.height * 0.72, ink_on(colour), bold=True)

    return Face((item, colour, answer and item.secret, pictures.version(item.picture)), paint)


def grocery_card(card: Grocery) -> Face:
    def paint(canvas: Canvas, area: FRect) -> None:
        window, name = _framed(canvas, area, card.colour)
        canvas.image(partial(pictures.grocery, card), window.center, min(window.size) * 0.88)
        label = f"{card.colour} {card.thing}"
        canvas.text(label, name, name.height * 0.72, ink_on(card.colour), bold=True)

    return Face(card, paint)


def shelved_card(card: Grocery) -> Face:
    """A grocery in an aisle: colour on the left, object on the right, however low the card is."""

    def paint(canvas: Canvas, area: FRect) -> None:
        canvas.box(area, CARD_COLOURS[card.colour], 10, shadow=True)
        band = min(40.0, area.width * 0.3)
        window = FRect(area.left + band, area.top + 3, area.width - band - 3, area.height - 6)
        canvas.box(window, theme.CREAM, 8)
        symbol(canvas, card.colour, (area.left + band / 2, area.centery), band * 0.66)
        canvas.image(partial(pictures.grocery, card), window.center, min(window.size) * 0.92)

    return Face(("shelved", card), paint)


def back(colour: str | None = None, icon: str = "tomato") -> Face:
    """A hidden card shows its colour; the back of a pile shows only the game's `icon`."""

    def paint(canvas: Canvas, area: FRect) -> None:
        radius = area.width * 0.09
        canvas.box(area, CARD_COLOURS[colour] if colour else theme.RAISED, radius, shadow=True)
        ink = ink_on(colour) if colour else theme.MUTED
        canvas.box(area.inflate(-radius * 1.4, -radius * 1.4), ink, radius * 0.6, border=2)
        if colour:
            symbol(canvas, colour, area.center, area.width * 0.45)
        else:
            canvas.image(partial(pictures.icon, icon), area.center, area.width * 0.5)

    return Face(("back", colour, icon), paint)


def aisle_sign(word: str) -> Face:
    """A call of Check Out! as a picture: a numeral with its pips, or the trolley."""

    def paint(canvas: Canvas, area: FRect) -> None:
        canvas.box(area, theme.CREAM, min(area.size) * 0.18, shadow=True)
        inside = area.inflate(-12, -12)
        first, second = columns(inside, 2, 0) if area.width > area.height else rows(inside, 2, 0)
        size = min(first.size)
        if word == CHECK_OUT:
            canvas.image(partial(pictures.icon, "cart"), first.center, size)
            canvas.paragraph("Check Out!", second, size * 0.36, theme.INK, bold=True)
            return
        canvas.text(str(AISLES.index(word) + 1), first, size * 1.05, theme.INK, bold=True)
        for x, y in _PIPS[word]:
            centre = second.centerx + x * size * 0.27, second.centery + y * size * 0.27
            canvas.disc(centre, size * 0.11, theme.INK)

    return Face(("aisle", word), paint)


def breakable(text: str) -> str:
    """The text with spaces put into scripts that have none, so that it wraps to a square."""
    across = max(6, math.ceil(math.sqrt(len(text))))
    return _UNSPACED.sub(lambda run: " ".join(re.findall(f".{{1,{across}}}", run[0])), text)


def _framed(canvas: Canvas, area: FRect, colour: str) -> tuple[FRect, FRect]:
    """Paint a card's coloured frame; return its picture's window and the place for its name."""
    edge = area.width * 0.045
    canvas.box(area, CARD_COLOURS[colour], edge * 2, shadow=True)
    inside = area.inflate(-2 * edge, -2 * edge)
    window, name = split_top(inside, -max(area.height * 0.15, area.width * 0.17), edge / 2)
    canvas.box(window, theme.CREAM, edge * 1.3)
    badge = min(area.size) * 0.13
    corner = area.left + edge * 0.6 + badge, area.top + edge * 0.6 + badge
    canvas.box(centred(corner, 2 * badge, 2 * badge), CARD_COLOURS[colour], edge * 1.5)
    symbol(canvas, colour, corner, badge * 1.35)
    clear = FRect(window.left, window.top + badge, window.width, window.height - badge)
    return clear, name


def _find(deck: Deck, word: str) -> tuple[Item, str]:
    topics = zip(deck.topics, COLOURS, strict=False)
    return next((i, colour) for topic, colour in topics for i in topic.items if i.word == word)


def _item_picture(canvas: Canvas, item: Item, area: FRect) -> bool:
    """Draw the picture; a card without one shows its clue, or else its word."""
    if pictures.version(item.picture) is None:
        return canvas.image(partial(pictures.icon, "hourglass"), area.center, min(area.size) / 2)
    drawn = canvas.image(partial(pictures.picture, item.picture), area.center, min(area.size))
    if not drawn:
        text = breakable(item.clue or item.written)
        size = min(area.size) * min(0.32, 1.3 / math.sqrt(len(text) or 1))
        clear_of_the_symbol = split_top(area, area.height * 0.08, 0)[1]
        canvas.paragraph(text, clear_of_the_symbol, size, theme.INK, bold=True)
    return drawn
