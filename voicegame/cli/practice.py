"""`voicegame practice`: straight into a drill, or the practice menu."""

import argparse

from voicegame.cli.model import load_model
from voicegame.cli.window import open_live_app
from voicegame.errors import UserError
from voicegame.games.catalogue import GAMES
from voicegame.match.names import clean_name
from voicegame.session.game_session import Hooks
from voicegame.storage.model import find_model
from voicegame.storage.settings import load_settings
from voicegame.ui.screens.decks import with_deck
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.practice.screen import PracticeScreen
from voicegame.ui.window import require_display


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES, help="without one, the menu opens")
    parser.add_argument("--player", metavar="NAME", help="who practises (default: who did last)")
    parser.add_argument("--seed", type=int, metavar="N", help="start from the same cards")
    parser.add_argument("--deck", metavar="FILE", help="your own words or pictures")
    parser.add_argument("--device", help="the microphone's number, or part of its name")


def run(options: argparse.Namespace) -> int:
    if options.player is not None and not clean_name(options.player):
        raise UserError("Give the player a name, as in --player Red.")
    require_display()
    settings = load_settings()
    if options.deck:
        model = find_model(options.model)
        settings = with_deck(settings, options.deck, load_model(model) if model else None)
    app = open_live_app(options.model, options.device, settings)
    app.stack.lay(MenuScreen(app.evening, Hooks()))
    practice = PracticeScreen(app.evening, options.game, options.seed)
    if options.player:
        practice.practiser.choose_by_name(options.player)
    app.stack.push(practice)
    app.run()
    return 0
