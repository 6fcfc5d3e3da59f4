"""What a page shows, from the table's state and what its guest has asked for."""

from dataclasses import replace

from msgspec import structs

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import side_name
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.roster import Roster
from voicegame.match.seats import Seat
from voicegame.match.words import SIGNS
from voicegame.phones.art import Art
from voicegame.phones.messages import Option, Pad, Player, Standing, Status, View
from voicegame.rules.game import ranking
from voicegame.session.phones import presses, statuses
from voicegame.session.phones.guest import Guest
from voicegame.session.phones.reception import FULL, Reception
from voicegame.session.phones.seating import Seating
from voicegame.storage.profiles import Profile

NO_GAME = "Pick a game on the laptop"
LOOK_AT_RESULT = 1.0  # a press that was meant for the last round must not be a vote
Rows = tuple[Standing, ...]


def without_table(guest: Guest | None, art: Art) -> View:
    if guest and guest.profile:
        status = Status(NO_GAME, "Your seat is kept.")
        return View(status, "promised", player=_awaited(guest, guest.profile, art))
    return View(Status(NO_GAME))


def of_newcomer(reception: Reception, seating: Seating, art: Art) -> View:
    """Every picture keeps its place, whoever takes one."""
    names = {seat.sign: seat.name for seat in reception.unclaimed(seating)}
    offered = [*names, *reception.free_signs(seating)]
    signs = tuple(
        Option(
            sign,
            names.get(sign, ""),
            colour=art.colour(sign, seating.roster),
            is_on=sign in offered,
        )
        for sign in dict.fromkeys((*SIGNS, *offered))
    )
    if not offered:
        return View(structs.replace(FULL, tone=""), "join", signs)
    seated = "If you have a seat already, tap “I am”." if names else ""
    return View(Status("Pick your picture", seated), "join", signs)


def of_namesake(namesake: Profile) -> View:
    detail = f"“{namesake.label}” has played here. Yes brings back their voice and their records."
    return View(Status("Is that you?", detail, "go", namesake.sign), "confirm")


def of_promised(guest: Guest, profile: Profile, seating: Seating, art: Art) -> View:
    is_over = seating.match and seating.match.game.over
    when = "You play in the next game." if is_over else "You join when this round is over."
    return View(Status("Your seat is kept", when), "promised", player=_awaited(guest, profile, art))


def standings(seating: Seating) -> Rows:
    """A row for each team or lone player, the best first. Every phone shows the same."""
    if seating.match is None:
        return tuple(Standing((seat.sign,), seat.name, seat.team) for seat in seating.roster.seats)
    match, game, rows = seating.match, seating.match.game, {}
    for _, name in ranking(game):
        side = (each for each in game.side(name) if each in game.standings)
        signs = tuple(match.seat(each).sign for each in side)
        rows[signs] = Standing(signs, side_name(game, name), GAMES[game.key].score(game, name))
    return tuple(rows.values())


def of_seat(
    guest: Guest, seat: Seat, seating: Seating, rows: Rows, art: Art, can_hear: bool
) -> View:
    """A way to play that was picked in a round shows at once."""
    seat = replace(seat, plays=guest.way or seat.plays)
    match = seating.match
    colour = art.colour(seat.sign, seating.roster)
    player = Player(seat.sign, seat.name, colour, "", seat.plays, guest.phone.is_claimed)
    if match is None:
        status = Status("You have a seat", "Start the game on the laptop. ⚙ has your settings.")
        return View(status, "seat", player=player, pad=Pad(standings=rows))
    status = statuses.of_seat(seat, match, can_hear)
    player = structs.replace(player, score=GAMES[match.game.key].score(match.game, seat.name))
    return View(status, "seat", player=player, pad=_pad(guest, seat, match, rows, art))


def _awaited(guest: Guest, profile: Profile, art: Art) -> Player:
    colour = art.colour(profile.sign, Roster())
    way = guest.way or profile.habits.plays or "voice"
    return Player(profile.sign, profile.label, colour, "", way, guest.phone.is_claimed)


def _pad(guest: Guest, seat: Seat, match: Match, rows: Rows, art: Art) -> Pad:
    if match.phase is Phase.OVER:
        is_open = match.now >= match.phase_began + LOOK_AT_RESULT
        return Pad(votes=_votes(guest, match) if is_open else (), standings=rows)
    referee = match.referee
    if referee:
        is_busy = referee.question or presses.is_taken(referee, seat.name)
        may_call = seat.name in referee.open_to and not is_busy
    else:  # lit before the page knows of the card, or a slow network would cost the race
        is_coming = match.phase in (Phase.BEAT, Phase.SHOWING)
        may_call = is_coming and seat.name in match.game.open_to and not match.waits.get(seat.name)
    knows_answers = referee is not None or not GAMES[match.game.key].uses_deck
    answers = _answers(seat, match, art)
    return Pad(
        in_game=True,
        may_buzz=may_call,
        may_claim=presses.may_claim(match, seat.name),
        may_answer=may_call and knows_answers,
        opens_at=presses.opens_at(referee, seat.name) if referee else 0.0,
        answers=answers,
        standings=() if answers else rows,
    )


def _answers(seat: Seat, match: Match, art: Art) -> tuple[Option, ...]:
    """In the deck's order, which says nothing of the right one.

    Between two rounds they are the last one's, since the next one's would give its card away.
    """
    if seat.shouts and not (match.referee and presses.is_choosing(match.referee, seat.name)):
        return ()
    if seat.name not in match.game.present or match.phase in (Phase.STUDY, Phase.PAUSED):
        return ()
    game, calls = match.game, []
    if referee := match.referee:
        calls = [*(note.call for note in referee.notes), *referee.pending]
    elif GAMES[game.key].uses_deck:
        if match.history.last is None:
            return ()
        game = match.history.last.before
    picked = {call.word for call in calls if call.player == seat.name}
    answers = (art.answer(game, word) for word in game.choices)
    return tuple(structs.replace(each, is_on=each.word in picked) for each in answers)


def _votes(guest: Guest, match: Match) -> tuple[Option, ...]:
    def label(key: str) -> str:
        return "Play again" if key == match.game.key else f"Play {GAMES[key].rules.title}"

    keys = sorted(GAMES, key=lambda key: key != match.game.key)
    return tuple(Option(key, label(key), is_on=key == guest.vote) for key in keys)
