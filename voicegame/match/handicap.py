"""How long each player must wait after a reveal."""

from collections.abc import Sequence

from voicegame.match.seats import Seat
from voicegame.rules.game import Game

FREE_LEAD = 1  # cards
SECONDS_PER_CARD = 0.3
LONGEST_AUTOMATIC_WAIT = 3.0


def waits(game: Game, seats: Sequence[Seat], automatic: bool) -> dict[str, float]:
    """A seat's own handicap, plus, if automatic, one that grows with its lead over the others."""
    own = {seat.name: seat.wait for seat in seats if seat.name in game.playing}
    if not automatic or game.over:
        return own
    for name in own:
        lead = max(0.0, game.lead(name) - FREE_LEAD)
        own[name] += round(min(LONGEST_AUTOMATIC_WAIT, SECONDS_PER_CARD * lead), 1)
    return own
