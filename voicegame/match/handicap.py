"""How long each player must wait after a reveal."""

from collections.abc import Sequence

from voicegame.match.seats import Options, Seat
from voicegame.rules.game import Game

MOST_OF_A_ROUND = 0.7  # a short timer must leave time to call


def waits(game: Game, seats: Sequence[Seat], options: Options) -> dict[str, float]:
    """A seat's own handicap, plus one for a little one's sake."""
    playing = [seat for seat in seats if seat.name in game.playing]
    if game.over:
        return {seat.name: seat.wait for seat in playing}
    little = [game.score(s.name) for s in playing if s.little and s.name in game.open_to]

    def automatic(seat: Seat) -> float:
        if seat.little or not little or game.score(seat.name) < min(little):
            return 0.0
        is_level = game.score(seat.name) == min(little)
        allowance = options.allowance.level if is_level else options.allowance.ahead
        return min(allowance, MOST_OF_A_ROUND * options.round_seconds or allowance)

    return {seat.name: seat.wait + round(automatic(seat), 1) for seat in playing}
