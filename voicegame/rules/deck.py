"""The cards: a deck of words, and the groceries."""

from dataclasses import dataclass

COLOURS = ("red", "blue", "green", "yellow", "orange", "purple", "pink")
GROCERIES = ("candy", "bagel", "eggs", "milk", "cheese", "fish", "ice cream")


@dataclass(frozen=True)
class Item:
    """A yard card. `picture` is an emoji, the path of a picture file, or empty."""

    word: str
    also: tuple[str, ...] = ()
    picture: str = ""


@dataclass(frozen=True)
class Topic:
    name: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Deck:
    """An Alles Tomate! deck. The first topic has the first of `COLOURS`, and so on."""

    name: str
    topics: tuple[Topic, ...]

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(item for topic in self.topics for item in topic.items)


@dataclass(frozen=True)
class Grocery:
    """A Check Out! card: one of `GROCERIES` in one of `COLOURS`."""

    colour: str
    thing: str


NO_DECK = Deck("", ())
ALL_GROCERIES = tuple(Grocery(colour, thing) for colour in COLOURS for thing in GROCERIES)
