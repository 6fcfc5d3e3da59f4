"""Hands a phone's presses to the match, and answers those that come to nothing."""

from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.referee import Referee
from voicegame.match.seats import Plays, Seat
from voicegame.match.verdict import Verdict
from voicegame.phones.messages import Buzz, Choose, ItWasMe, Press, Status

READING_SECONDS = 0.7  # a press that comes sooner was not meant to own up to a wrong call
TOO_EARLY = Status("Too early", "Wait for the card. It costs nothing.", "late")
TOO_LATE = Status("Too late", "That round is over. It costs nothing.", "late")
NOT_YET = Status("Not yet", "Wait until your buttons light up. It costs nothing.", "late")
NOT_ASKED = Status("Nothing to claim", "This lights up when the game is unsure who called.", "late")
AS_YOU_SHOUT = Status("Taken", "The shout that goes with it is yours.", "taken")
ANSWERS = (TOO_EARLY, TOO_LATE, NOT_YET, NOT_ASKED, AS_YOU_SHOUT)


def opens_at(referee: Referee, player: str) -> float:
    """When a player's handicap has run out."""
    return referee.revealed_at + referee.waits.get(player, 0)


def is_choosing(referee: Referee, player: str) -> bool:
    """Whether a player has buzzed and has yet to pick an answer."""
    return any(press.player == player for press in referee.choosers.queue)


def is_taken(referee: Referee, player: str) -> bool:
    """Whether a player's call awaits its judgement."""
    return any(call.player == player for call in referee.pending)


def may_claim(match: Match, player: str) -> bool:
    """Whether "It was me" would count now."""
    if question := match.question:
        return player in question.candidates
    return bool(match.takes_objections and match.appeal and player in match.appeal.claimants)


def asks_about_a_fine(match: Match) -> bool:
    """Whether the table is being asked whose a wrong call was."""
    question, verdict = match.question, match.verdict
    return bool(question and verdict and question.word not in verdict.before.answers)


def play(press: Press, seat: Seat, match: Match, can_hear: bool) -> Status | None:
    """Give the match a press. Return its answer, unless the match's state will give one."""
    last = match.history.last
    if isinstance(press, ItWasMe):
        return _claim(press, seat.name, match)
    if match.referee and press.at >= match.referee.revealed_at:
        return _in_round(press, seat, match, match.referee, can_hear)
    if last and last.revealed_at <= press.at <= last.decided_at:
        return _delayed(press, seat, match, last)
    if match.verdict:
        has_more_to_say = seat.name in match.verdict.decision.winners or may_claim(match, seat.name)
        return None if has_more_to_say else TOO_LATE
    is_coming = match.phase not in (Phase.PAUSED, Phase.OVER)
    return TOO_EARLY if is_coming and seat.name in match.game.open_to else None


def _in_round(
    press: Press, seat: Seat, match: Match, referee: Referee, can_hear: bool
) -> Status | None:
    name = seat.name
    is_in_doubt = referee.question and press.at >= referee.question.asked_at
    if name not in referee.open_to or is_in_doubt or is_taken(referee, name):
        return None
    if isinstance(press, Buzz) and seat.plays is Plays.BUZZER and can_hear:
        referee.buzz(name, press.at)
        return AS_YOU_SHOUT
    if referee.is_too_soon(name, press.at):
        return NOT_YET
    if isinstance(press, Buzz):
        referee.begin_choice(name, press.at)
    elif isinstance(press, Choose):
        if press.word not in match.game.choices:
            return TOO_LATE
        match.call(name, press.word, press.at)
    return None


def _delayed(press: Press, seat: Seat, match: Match, last: Verdict) -> Status | None:
    """A press that was made before the verdict and arrived after it may correct the verdict."""
    if not (match.referee or match.question):
        if isinstance(press, Choose) and press.word in last.before.choices:
            match.call(seat.name, press.word, press.at)
        elif isinstance(press, Buzz) and seat.plays is Plays.BUZZER:
            match.press(seat.name, press.at)
    has_won = match.history.last and seat.name in match.history.last.decision.winners
    return None if has_won or may_claim(match, seat.name) else TOO_LATE


def _claim(press: ItWasMe, player: str, match: Match) -> Status | None:
    """A press from before the doubt arose was not about it."""
    if not may_claim(match, player):
        return NOT_ASKED
    if match.question:
        counts_from = match.question.asked_at + READING_SECONDS * asks_about_a_fine(match)
    else:
        counts_from = match.history.last.decided_at if match.history.last else 0.0
    if press.at >= counts_from:
        match.claim(player)
    return None
