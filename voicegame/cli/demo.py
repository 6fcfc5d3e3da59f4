"""`voicegame demo`: a short game by synthetic voices, heard by the real recogniser."""

import argparse
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from voicegame.cli.demo_room import DemoRoom, warm_up_recording
from voicegame.cli.model import model_for_terminal
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.model import SpeechModel
from voicegame.hearing.reader import Reader
from voicegame.match.match import Match
from voicegame.match.news import News
from voicegame.match.warm_up import CALLS
from voicegame.match.words import SIGNS, game_vocabulary, table_vocabulary
from voicegame.rules.checkout import STACK_SIZES, Checkout
from voicegame.rules.game import TITLES, Game, leaders
from voicegame.session import captions
from voicegame.session.dealing import deal, options_for
from voicegame.session.ears import LockstepEars, Task
from voicegame.session.game_session import Hooks, Session
from voicegame.session.party import Party
from voicegame.storage.settings import Settings, load_settings
from voicegame.ui.app import App
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.sound.sounds import Sounds
from voicegame.ui.window import Window, has_display

PLAYERS = {sign.title(): voice for sign, voice in zip(SIGNS, VOICES, strict=False)}
STACK = 4
SHORT_GAME = Settings(topics=3, short_pile=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=TITLES, default=Checkout.key)
    parser.add_argument("--seed", type=int, metavar="N", help="play the same game every time")


def run(options: argparse.Namespace) -> int:
    model = SpeechModel(model_for_terminal(options.model))
    seed = abs(Hooks(options.seed).new_seed())
    party = Party()
    for name in PLAYERS:
        party.join_as_guest(name)
    fewer = STACK_SIZES[len(PLAYERS)] - STACK
    party.seats = [replace(seat, fewer_cards=fewer) for seat in party.seats]
    deck = load_deck(SHORT_GAME.deck)
    game = deal(options.game, party.seats, SHORT_GAME, deck, seed)
    _warm_up(party, game, model, Random(seed))
    if not has_display():
        _narrate(game, party, model, seed)
        return 0
    sounds, own = Sounds(), load_settings()
    room = DemoRoom(PLAYERS, seed, sounds.play_samples)
    settings = replace(own, pace="normal", tomate_seconds=0, checkout_seconds=0)
    app = App(Window(), LockstepEars(room, model), settings, sounds)
    app.audible = True
    app.push(_DemoScreen(Session(app, game, party, Hooks(seed, room.follow)), deck))
    app.run()
    return 0


class _DemoScreen(TableScreen):
    def update(self) -> None:
        """The room ends the program, once the result has been on show for a while."""
        self.session.update()


def _warm_up(party: Party, game: Game, model: SpeechModel, random: Random) -> None:
    vocabulary = game_vocabulary(game)
    words = list(islice(cycle(word.name for word in vocabulary.words), CALLS))
    reader = Reader(model, vocabulary)
    for seat in party.seats:
        samples = voices_in(warm_up_recording(PLAYERS[seat.name], words, random), reader)
        party.store(replace(party.profile(seat), voice=tuple(samples)))


def _narrate(game: Game, party: Party, model: SpeechModel, seed: int) -> None:
    print(f"{game.title} with {captions.listed(list(PLAYERS))}: synthetic voices, real recogniser.")
    room = DemoRoom(PLAYERS, seed)
    ears = LockstepEars(room, model)
    ears.task = Task(table_vocabulary(game, (seat.sign for seat in party.seats)))
    ears.teach(party.voices)
    match = Match(game, party.seats, options_for(game.key, SHORT_GAME, True), seed=seed)
    for heard in ears.poll():
        match.hear(heard)
        match.advance(heard.now)
        match.shown(heard.now)
        for news in match.take_news():
            room.follow(news)
            if line := _line(news, match):
                print(line, flush=True)


def _line(news: News, match: Match) -> str | None:
    game = match.game
    if news.event == "reveal":
        card = f"{game.card.colour} {game.card.thing}" if isinstance(game, Checkout) else game.card
        return f"\nRound {news.round}: the card is {card}."
    if news.event == "call":
        word, player, outcome = (news.fields[key] for key in ("word", "player", "outcome"))
        return f'  Heard "{word}" from {player or "somebody"}: {outcome}.'
    if news.event == "question":
        return f"  {captions.shouted(str(news.fields['word']))} Who was it?"
    if news.event == "verdict" and match.verdict:
        caption = captions.of_verdict(match.verdict)
        return f"  {caption.headline}. {caption.detail}"
    if news.event == "game_over":
        return f"\nThe game goes to {captions.listed(leaders(game))}."
    return None
