"""`voicegame demo`: a short game by synthetic voices, heard by the real recogniser."""

import argparse
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from random import Random

from voicegame.cli.demo_room import DemoRoom, warm_up_recording
from voicegame.cli.model import load_model, model_for_terminal
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.games.catalogue import GAMES
from voicegame.games.wording import listed, shouted
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter
from voicegame.match import news
from voicegame.match.match import Match
from voicegame.match.news import News
from voicegame.match.warm_up import CALLS
from voicegame.match.words import SIGNS
from voicegame.rules.checkout import STACK_SIZES, Checkout
from voicegame.rules.game import Game
from voicegame.rules.nameit import NameIt
from voicegame.session import captions
from voicegame.session.ears import LockstepEars
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, Session
from voicegame.session.party import Party
from voicegame.storage.settings import Settings, load_settings
from voicegame.ui.app import App
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.sound.sounds import Sounds
from voicegame.ui.window import Window, has_display

PLAYERS = {sign.title(): voice for sign, voice in zip(SIGNS, VOICES, strict=False)}
STACK = 4
CARDS_TO_NAME = 8
SHORT_GAME = Settings(topics=3, short_pile=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES, default=Checkout.key)
    parser.add_argument("--seed", type=int, metavar="N", help="play the same game every time")


def run(options: argparse.Namespace) -> int:
    model = load_model(model_for_terminal(options.model))
    seed = abs(Hooks(options.seed).new_seed())
    party = Party()
    for name in PLAYERS:
        party.join_as_guest(name)
    deck = load_deck(SHORT_GAME.deck)
    game = GAMES[options.game].deal(party.seats, SHORT_GAME, deck, seed)
    if isinstance(game, Checkout):
        game = game.shortened(STACK / STACK_SIZES[len(PLAYERS)])
    elif isinstance(game, NameIt):
        game = replace(game, pile=game.pile[:CARDS_TO_NAME])
    _warm_up(party, game, model, Random(seed))
    if not has_display():
        _narrate(game, party, model, seed)
        return 0
    sounds, own = Sounds(), load_settings()
    room = DemoRoom(PLAYERS, seed, sounds.play_samples)
    settings = replace(own, pace="normal", tomate_seconds=0, checkout_seconds=0)
    evening = Evening(LockstepEars(room, model), settings, sounds)
    evening.audible = True
    app = App(Window(), evening)
    app.stack.push(_DemoScreen(Session(evening, game, party, Hooks(seed, room.follow), deck=deck)))
    app.run()
    return 0


class _DemoScreen(TableScreen):
    def update(self) -> None:
        """The room ends the program, once the result has been on show for a while."""
        self.session.update()


def _warm_up(party: Party, game: Game, model: SpeechModel, random: Random) -> None:
    vocabulary = GAMES[game.key].vocabulary(game.deck)
    words = list(islice(cycle(word.name for word in vocabulary.words), CALLS))
    reader = Spotter(model, vocabulary)
    for seat in party.seats:
        samples = voices_in(warm_up_recording(PLAYERS[seat.name], words, random), reader)
        party.store(replace(party.profile(seat), voice=tuple(samples)))


def _narrate(game: Game, party: Party, model: SpeechModel, seed: int) -> None:
    print(f"{game.title} with {listed(list(PLAYERS))}: synthetic voices, real recogniser.")
    room = DemoRoom(PLAYERS, seed)

    def follow(told: News) -> None:
        room.follow(told)
        _print_line(told, session.match)

    evening = Evening(LockstepEars(room, model), SHORT_GAME)
    session = Session(evening, game, party, Hooks(seed, follow))
    session.step()


def _print_line(told: News, match: Match) -> None:
    say = partial(print, flush=True)
    match told.event:
        case news.Revealed():
            say(f"\nRound {told.round}: the card is {GAMES[match.game.key].card_name(match.game)}.")
        case news.Called(word, player, outcome=outcome):
            say(f'  Heard "{word}" from {player or "somebody"}: {outcome}.')
        case news.Asked(word):
            say(f"  {shouted(word)} Who was it?")
        case news.Decided() if match.verdict:
            caption = captions.of_verdict(match.verdict)
            say(f"  {caption.headline}. {caption.detail}")
        case news.GameOver(winners):
            say(f"\nThe game goes to {listed(winners)}.")
