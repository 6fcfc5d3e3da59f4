"""The cards: a deck of words, and the groceries."""

from dataclasses import dataclass

COLOURS = ("red", "blue", "green", "yellow", "orange", "purple", "pink")
GROCERIES = ("candy", "bagel", "eggs", "milk", "cheese", "fish", "ice cream")


@dataclass(frozen=True)
class Item:
    """A yard card. `picture` is an emoji, the path of a picture file, or empty.

    `word` is in lower case, and `spelling` is how it is written if that differs. `sounds_like` is
    listened for in place of a word that the speech model lacks. A `secret` card shows only its
    picture and its `clue`, until the verdict.
    """

    word: str
    also: tuple[str, ...] = ()
    picture: str = ""
    spelling: str = ""
    sounds_like: str = ""
    clue: str = ""
    secret: bool = False

    @property
    def written(self) -> str:
        return self.spelling or self.word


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

    def item(self, word: str) -> Item:
        return next(item for item in self.items if item.word == word)

    def hides(self, word: str) -> bool:
        """Whether the players must recall this word, so that only a verdict may give it."""
        return any(item.secret for item in self.items if item.word == word)

    def written(self, word: str) -> str:
        return next((item.written for item in self.items if item.word == word), word)

    def prompt(self, word: str) -> str:
        """What to call a card without giving its word away."""
        if not self.hides(word):
            return self.written(word)
        clue = next(item.clue for item in self.items if item.word == word)
        return clue.replace("\n", ", ") or "this picture"


@dataclass(frozen=True)
class Grocery:
    """A Check Out! card: one of `GROCERIES` in one of `COLOURS`."""

    colour: str
    thing: str


NO_DECK = Deck("", ())
ALL_GROCERIES = tuple(Grocery(colour, thing) for colour in COLOURS for thing in GROCERIES)
