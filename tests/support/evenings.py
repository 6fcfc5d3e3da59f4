"""An evening with no window, whose clock and calls a test controls."""

from itertools import count

from scripts.screens.stage import TICK, WORD_SECONDS
from voicegame.hearing.calls import Call
from voicegame.match.pacing import Phase
from voicegame.session.unfinished import load_unfinished

_ids = count(1)


def wait(session, seconds):
    for _ in range(round(seconds / TICK)):
        session.evening.ears.time += TICK
        session.step()


def say(session, word, player=None, seconds=1, **chances):
    ears = session.evening.ears
    start, end = ears.time + 0.05, ears.time + 0.05 + WORD_SECONDS
    ears.calls.append(Call(next(_ids), word, start, end, end, 1, player, 1, chances))
    wait(session, seconds)


def next_card(session):
    """Go on to an open card, and say whether there is one."""
    for _ in range(600):
        if session.match.phase in (Phase.OPEN, Phase.OVER):
            return session.match.phase is Phase.OPEN
        if session.match.phase is Phase.STUDY:
            say(session, "ready")
        wait(session, TICK)
    raise AssertionError(f"stuck in {session.match.phase}")


def win(session, player):
    assert next_card(session)
    say(session, session.match.game.answers[0], player)


def last_saved():
    return next(iter(load_unfinished()), None)


def wins(party):
    """The evening's score of those who have any, by their present names."""
    return {seat.name: won for seat in party.seats if (won := party.roster.wins(seat.id))}
