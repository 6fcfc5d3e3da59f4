"""`voicegame play`: the menu, a game's lobby, or straight to the table.

What the menu does not need is imported where it is used, so that the menu is up sooner.
"""

import argparse
import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence

from voicegame.audio.files.sources import open_audio
from voicegame.cli import callers, phones
from voicegame.cli.model import load_model, model_for_terminal
from voicegame.cli.window import open_app, open_live_app
from voicegame.errors import UserError
from voicegame.games.catalogue import GAMES
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.news import News
from voicegame.match.roster import TEAMS
from voicegame.match.seats import Plays
from voicegame.match.words import SIGNS
from voicegame.rules.actions import FEWEST_PLAYERS, MOST_PLAYERS
from voicegame.session.ears import LockstepEars
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.storage.model import find_model
from voicegame.storage.settings import Settings, load_settings
from voicegame.ui.app import App
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.window import require_display


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES, help="without one, the menu opens")
    parser.add_argument(
        "--players", metavar="NAME,NAME,...", help="2 to 8 players, who then skip the lobby"
    )
    parser.add_argument(
        "--teams", metavar="A+B,C+D", help="up to 4 teams; a single one plays against the clock"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="deal the same cards every time")
    callers.add_caller_arguments(parser, "play from a recording, which is then the clock")
    parser.add_argument(
        "--events", metavar="FILE", help="write a JSON line for each event; - is standard output"
    )
    parser.add_argument("--deck", metavar="FILE", help="your own cards, for a game of words")
    phones.add_argument(parser)


def run(options: argparse.Namespace) -> int:
    owners = callers.channel_players(options.channels)
    enrolled = {}
    if options.enroll:
        from voicegame.cli.enrolment import enrolled_calls

        enrolled = enrolled_calls(options.enroll, owners)
    teams = _teams(options.teams)
    members = [name for team in teams for name in team]
    names = _names(options, [*enrolled, *filter(None, owners), *members])
    teams += [[name] for name in names if teams and name not in members]
    if len(teams) > len(TEAMS):
        raise UserError(
            f"There can be {len(TEAMS)} teams, not {len(teams)}. Whoever --teams leaves out "
            "is a team alone."
        )
    if names and not options.game:
        raise UserError(f"Name the game too: voicegame play {'|'.join(GAMES)}.")
    place = phones.place_of(options)
    require_display()
    settings = load_settings()
    with _event_writer(options.events) as on_news:
        if options.audio is None:
            folder = find_model(options.model) if options.deck or enrolled else None
            model = load_model(folder) if folder else None
            if options.deck:
                settings = _with_deck(settings, options.deck, model)
            app = open_live_app(options.model, options.device, settings, len(owners), model)
        else:
            app = _open_lockstep_app(options, owners, settings)
            model = app.ears.model
        evening, hooks = app.evening, Hooks(options.seed, on_news)
        if options.game and not app.ears.lockstep:
            app.stack.lay(MenuScreen(evening, hooks))
        if names:
            from voicegame.cli.enrolment import voice_samples
            from voicegame.ui.screens.table.screen import TableScreen

            deck = evening.deck()
            words = GAMES[options.game].vocabulary(deck)
            party = _party(names, voice_samples(enrolled, model, words), owners)
            _put_in_teams(party, names, teams)
            app.stack.push(TableScreen(deal(evening, options.game, party, deck, hooks)))
        elif options.game:
            from voicegame.ui.screens.lobby.screen import LobbyScreen

            app.stack.push(LobbyScreen(evening, options.game, hooks))
        else:
            app.stack.push(MenuScreen(evening, hooks))
        phones.start(app, place, on_news)
        app.run()
    return 0


def _open_lockstep_app(
    options: argparse.Namespace, owners: Sequence[str | None], settings: Settings
) -> App:
    source = open_audio(options.audio, keep_channels=True)
    callers.check_channels(owners, source.channels)
    model = load_model(model_for_terminal(options.model))
    if options.deck:
        settings = _with_deck(settings, options.deck, model)
    return open_app(LockstepEars(source, model), settings)


def _names(options: argparse.Namespace, mentioned: Sequence[str]) -> list[str]:
    """The players: those named, else those mentioned, else two for a recording, else none yet."""
    if options.players is not None:
        names = [name.strip() for name in options.players.split(",")]
    elif mentioned:
        names = list(dict.fromkeys(mentioned))
    else:
        return [] if options.audio is None else [sign.title() for sign in SIGNS[:FEWEST_PLAYERS]]
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise UserError(
            f"A game is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(names)}. "
            'Name them with --players Red,Blue, or play alone with "voicegame practice".'
        )
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        raise UserError("Give each player a name of their own, as in --players Red,Blue.")
    if stranger := next((name for name in mentioned if name not in names), None):
        raise UserError(f'"{stranger}" is not one of --players {",".join(names)}.')
    return names


def _with_deck(settings: Settings, deck: str, model: SpeechModel | None) -> Settings:
    from voicegame.ui.screens.decks import with_deck

    return with_deck(settings, deck, model)


def _teams(written: str | None) -> list[list[str]]:
    if written is None:
        return []
    teams = [[name.strip() for name in team.split("+")] for team in written.split(",")]
    members = [name for team in teams for name in team]
    if not all(members) or len(set(members)) < len(members):
        raise UserError("Put each player in one team, as in --teams Red+Green,Blue+Gold.")
    return teams


def _put_in_teams(party: Party, names: Sequence[str], teams: Sequence[Sequence[str]]) -> None:
    party.roster.make_teams(len(teams))
    ids = {name: seat.id for name, seat in zip(names, party.seats, strict=True)}
    for team, members in zip(TEAMS, teams, strict=False):
        for name in members:
            party.roster.change(ids[name], team=team)


def _party(
    names: Sequence[str], voices: Mapping[str, list[Voiceprint]], owners: Sequence[str | None]
) -> Party:
    party = Party()
    for n, name in enumerate(names):
        party.join_as_guest(name, voices.get(name, ()), names)
        if name in owners:
            party.roster.change(party.seats[n].id, plays=Plays.CHANNEL, channel=owners.index(name))
    return party


@contextlib.contextmanager
def _event_writer(target: str | None) -> Iterator[Callable[[News], None] | None]:
    if target is None:
        yield None
        return

    def cannot_write(error: OSError) -> UserError:
        return UserError(f"Cannot write the events to {target}: {error.strerror}.")

    try:
        stream = sys.stdout if target == "-" else open(target, "w", encoding="utf-8")  # noqa: SIM115
    except OSError as error:
        raise cannot_write(error) from None

    def write(news: News) -> None:
        try:
            print(news.to_json(), file=stream, flush=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise cannot_write(error) from None

    try:
        yield write
    finally:
        if stream is not sys.stdout:
            with contextlib.suppress(OSError):  # already reported by the write that failed
                stream.close()
