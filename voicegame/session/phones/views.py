"""What a page shows. No caption or verdict goes out: a stalled page would keep a card on show."""

from functools import lru_cache

from voicegame.decks.emoji import emoji_svg
from voicegame.games.catalogue import GAMES
from voicegame.games.wording import named
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays, Seat
from voicegame.phones.messages import Option, View
from voicegame.rules.deck import Deck
from voicegame.rules.game import leaders

NO_GAME = View("Pick a game on the laptop.")
NEXT_ROUND = View("You get your seat when this round is over.")
HOW = {Plays.BUZZER: "Press and shout!", Plays.KEYS: "Buzz, and pick your answer!"}


def of_newcomer(offers: tuple[Option, ...]) -> View:
    return View("Pick your picture." if offers else "The table is full.", offers)


def of_seat(seat: Seat, match: Match | None, is_choosing: bool) -> View:
    if match is None:
        status = "You have a seat. The game starts on the laptop."
        return View(status, (), seat.sign, seat.name, way=seat.plays)
    game, referee = match.game, match.referee
    if seat.name not in game.standings:
        return View("You are not in this game.", (), seat.sign, seat.name, way=seat.plays)
    question = referee.question if referee else None
    is_asked = question is not None and seat.name in question.candidates
    may_call = referee is not None and seat.name in referee.open_to and not question
    shows_answers = may_call and (is_choosing or not seat.shouts)
    return View(
        "Pick your answer!" if may_call and is_choosing else _status(seat, match),
        sign=seat.sign,
        name=seat.name,
        score=GAMES[game.key].score(game, seat.name),
        way=seat.plays,
        # It works before the page knows of the card, or a slow network would cost the race.
        button="me" if is_asked else "" if game.over else "buzz",
        answers=_answers(game.deck, game.choices) if shows_answers else (),
    )


def _status(seat: Seat, match: Match) -> str:
    if referee := match.referee:
        if referee.question:
            return "Who called?"
        return (
            HOW.get(seat.plays, "Shout!") if seat.name in referee.open_to else "You sit this out."
        )
    if match.verdict or match.phase is Phase.OVER:
        winners = match.verdict.decision.winners if match.verdict else leaders(match.game)
        who = "You" if seat.name in winners else named(winners) or "Nobody"
        return f"{who} won the {'round' if match.verdict else 'game'}."
    return "Paused." if match.phase is Phase.PAUSED else "Watch the laptop."


@lru_cache(maxsize=8)
def _answers(deck: Deck, words: tuple[str, ...]) -> tuple[Option, ...]:
    """In the deck's order, which says nothing of the hidden one. No file's path goes out."""
    emoji = {i.word: i.picture for i in deck.items if i.word in words and emoji_svg(i.picture)}
    return tuple(Option(word, emoji.get(word, "")) for word in words)
