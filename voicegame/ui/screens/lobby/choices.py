"""What the lobby lets a table choose: the way to play, and teams."""

from functools import lru_cache

from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode, is_for_children
from voicegame.games.wording import Caption
from voicegame.match.roster import TEAMS, TOGETHER, Roster
from voicegame.match.seats import Seat
from voicegame.match.words import SIGNS
from voicegame.rules.actions import FEWEST_PLAYERS
from voicegame.rules.deck import Deck
from voicegame.storage.settings import Settings

ICONS = {Mode.QUICK: "⚡", Mode.KIDS: "🧸", Mode.CLASSIC: "book"}
USUAL_TABLE = tuple(Seat(sign, sign) for sign in SIGNS[:4])
NUMBERS = {2: "Two", 3: "Three", 4: "Four"}


@lru_cache(maxsize=1)
def ways_to_play(
    key: str, seats: tuple[Seat, ...], settings: Settings, deck: Deck
) -> tuple[dict[Mode, Caption], dict[Mode, Mode]]:
    """Return the ways that differ for this table, and which of them each way comes to."""
    kind = GAMES[key]
    if len(seats) < FEWEST_PLAYERS:
        seats = USUAL_TABLE
    firsts: dict[tuple[str, bool], Mode] = {}
    captions, stands_for = {}, {}
    for mode in (Mode.CLASSIC, Mode.QUICK, Mode.KIDS):
        game = kind.in_mode(kind.deal(seats, settings, deck, 0), mode)
        about = kind.about_deal(game)
        stands_for[mode] = firsts.setdefault((about, is_for_children(mode, seats)), mode)
        minutes = max(1, round(kind.seconds(game, seats) / 30) / 2)
        detail = f"{about}, more time" if mode is Mode.KIDS else about
        captions[mode] = Caption(f"{mode.title()}: about {minutes:g} min", detail, ICONS[mode])
    return {mode: captions[mode] for mode in Mode if stands_for[mode] is mode}, stands_for


def team_choices(roster: Roster) -> dict[int, Caption]:
    """By the number of teams. Teams of one are not offered."""
    most = min(len(TEAMS), max(len(roster.seats) - 1, len(roster.teams)))
    choices = {0: Caption("No teams", "Everyone plays alone", "🙋")}
    for number in range(TOGETHER + 1, most + 1):
        move = "Click a seat's badge to move it"
        choices[number] = Caption(f"{NUMBERS[number]} teams", move, "people")
    return choices | {TOGETHER: Caption("All together", "Against the clock", "stopwatch")}
