"""The window's own pictures and colours, for the phones' page."""

import hashlib
import io
from functools import cache

import pygame
from pygame import FRect, Surface

from voicegame.match.roster import Roster
from voicegame.match.words import DATA
from voicegame.phones.art import Art
from voicegame.phones.messages import Option
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import palette, pictures
from voicegame.ui.drawing.canvas import Canvas
from voicegame.ui.drawing.surface_cache import SurfaceCache

SIGN_PIXELS = 160
ANSWER = FRect(0, 0, 124, 156)  # as on the laptop
ANSWER_SCALE = 2
MOST_ANSWERS = 128


class PhoneArt(Art):
    """An answer is painted as the laptop paints it. It is named by its content, not by its file."""

    def __init__(self) -> None:
        super().__init__()
        self.pictures.update(_signs())
        self._of: tuple[str, Deck] | None = None
        self._answers: dict[str, Option] = {}

    def colour(self, sign: str, roster: Roster) -> str:
        if seat := next((each for each in roster.seats if each.sign == sign), None):
            colour = palette.seat_colour(seat, roster)
        else:
            colour = palette.player_colour(sign, [each.sign for each in roster.seats])
        return "#{:02x}{:02x}{:02x}".format(*colour)

    def prepare(self, game: Game) -> None:
        """Paint one answer at most, so that no frame is late."""
        if self._of != (game.key, game.deck) or len(self._answers) > MOST_ANSWERS:
            self._forget()
            self._of = game.key, game.deck
        for word in () if game.over else game.choices:
            if word not in self._answers and _is_decoded(game.deck, word):
                self._paint(game, word)
                return

    def answer(self, game: Game, word: str) -> Option:
        return self._answers.get(word) or super().answer(game, word)

    def _paint(self, game: Game, word: str) -> None:
        canvas = Canvas(ANSWER_SCALE, (0, 0), SurfaceCache(4_000_000))
        board_of(game.key).draw_choice(canvas, game.deck, word, ANSWER)
        surface = Surface(ANSWER.scale_by(ANSWER_SCALE).size, pygame.SRCALPHA)
        surface.blits(canvas.stamps, doreturn=False)  # type: ignore[arg-type]
        png = _png(surface)
        name = hashlib.sha256(png).hexdigest()[:16]
        self.pictures[name] = png
        self._answers[word] = Option(word, game.deck.written(word), name)

    def _forget(self) -> None:
        for answer in self._answers.values():
            self.pictures.pop(answer.picture, None)
        self._answers.clear()


def _is_decoded(deck: Deck, word: str) -> bool:
    items = (item for item in deck.items if item.word == word)
    return all(pictures.version(item.picture) is not None for item in items)


@cache
def _signs() -> dict[str, bytes]:
    return {sign: _png(pictures.sign(sign, SIGN_PIXELS)) for sign in DATA["signs"]}


def _png(surface: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()
