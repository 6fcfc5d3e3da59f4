"""How a game is drawn. Each game overrides what differs."""

import pkgutil

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.match.match import Match
from voicegame.rules.deck import Deck
from voicegame.rules.game import OwnGame
from voicegame.storage.progress import Progress
from voicegame.ui.boards.cloth import spread
from voicegame.ui.boards.scene import Scene
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.canvas import Canvas
from voicegame.ui.drawing.cards import Face
from voicegame.ui.drawing.layout import centred, rows, split_left
from voicegame.ui.drawing.theme import Colour
from voicegame.ui.widgets import Ui


class Board:
    shows_keys = False  # whether the table itself shows the number of each choice
    has_purse = False  # whether a seat shows something under its score
    large_face = (300, 400)
    cloth: str  # the table's pattern, as `spread` takes it

    def draw(self, canvas: Canvas, game: OwnGame, scene: Scene) -> None:
        spread(canvas, self.cloth)
        self.draw_cards(canvas, game, scene)

    def draw_cards(self, canvas: Canvas, game: OwnGame, scene: Scene) -> None:
        raise NotImplementedError

    def face(self, deck: Deck, word: str) -> Face:
        """The picture for a word that can be called."""
        raise NotImplementedError

    def gallery(self, deck: Deck) -> dict[str, dict[str, Face]]:
        """Every card by its name, on a page for each colour."""
        raise NotImplementedError

    def samples(self, deck: Deck) -> list[Face]:
        """Three cards for the menu."""
        return [next(iter(page.values())) for page in self.gallery(deck).values()][:3]

    def draw_choice(self, canvas: Canvas, deck: Deck, word: str, place: FRect) -> None:
        self.face(deck, word).draw(canvas, place)

    def draw_score(self, ui: Ui, match: Match, player: str, area: FRect, ink: Colour) -> None:
        draw_count(ui, match.game.score(player), area, ink)

    def draw_purse(self, ui: Ui, match: Match, player: str, area: FRect, ink: Colour) -> None:
        """Only for a board that `has_purse`."""

    def draw_weakest(self, ui: Ui, area: FRect, deck: Deck, progress: Progress) -> None:
        for weak, row in zip(progress.weakest, rows(area, 4, 4), strict=False):
            kind, rest = split_left(row, 280)
            bar, count = split_left(rest, -120)
            ui.canvas.text(weak.card.capitalize(), kind, theme.TEXT - 1, align="left")
            share = weak.missed / weak.asked
            ui.canvas.bar(centred(bar.center, bar.width, 14), share, theme.BAD, theme.TABLE)
            ui.canvas.text(f"{weak.missed} of {weak.asked}", count, theme.TEXT - 1, align="right")


def board_of(key: str) -> Board:
    board: Board = pkgutil.resolve_name(GAMES[key].board)()
    return board


def draw_count(ui: Ui, count: int, area: FRect, ink: Colour) -> None:
    size = min(area.height, 76)
    place = centred(area.center, min(area.width, 1.9 * size), area.height)
    picture, number = split_left(place, place.width * 0.36, 2)
    ui.icon("cards", picture.center, picture.width)
    ui.canvas.text(str(count), number, size * 0.95, ink, bold=True)
