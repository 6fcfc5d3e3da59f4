"""`play --phones`."""

import argparse
from collections.abc import Callable

from voicegame.errors import UserError
from voicegame.match.news import News
from voicegame.phones.addresses import Place, parse_place
from voicegame.session.party import Party
from voicegame.ui.app import App


def add_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--phones",
        nargs="?",
        const="",
        metavar="HOST:PORT",
        help="let phones join, on that address alone if one is given; port 0 picks one",
    )


def place_of(options: argparse.Namespace) -> Place | None:
    return None if options.phones is None else parse_place(options.phones)


def start(app: App, place: Place | None, on_news: Callable[[News], None] | None) -> None:
    """Call it when the first screen is up. Without a `place`, the table may still ask later."""
    app.phones.on_news = on_news
    if place is None:
        return
    from voicegame.ui.screens.phone_art import PhoneArt
    from voicegame.ui.screens.phones import use_phones

    evening, table = app.evening, app.screen.table
    evening.phones.place = place
    try:
        evening.phones.turn_on(PhoneArt())
    except UserError:
        app.close()
        raise
    if isinstance(table, Party):
        use_phones(app.stack, evening, table)
    else:
        way = "Pause, Players, Use phones" if table else "Pick a game, and “Use phones”"
        evening.tell(f"Phones can join. {way} shows the code.")
