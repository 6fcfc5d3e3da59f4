"""Whose call it was: puts what a round knows into the odds, for the policy to rule on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from voicegame.hearing.calls import Call
from voicegame.hearing.policy import Odds, favourite, reweighted
from voicegame.rules.game import Game

BARRED = 0.3  # how often somebody who may not call does so, against somebody who may


@dataclass(frozen=True)
class Suspect:
    """A call's likeliest caller, or None if there is no favourite, and the odds on them."""

    player: str | None
    odds: Odds


def suspect(
    call: Call, game: Game, people: Sequence[str], may_call: Collection[str], by_side: bool
) -> Suspect:
    """Return the favourite among `people`. Team-mates' chances add up if it goes `by_side`."""
    if call.player:
        return Suspect(call.player, call.odds)
    barred = {name: BARRED for name in call.chances if name not in may_call}
    chances = reweighted(call.chances, barred)
    player = favourite(chances)

    def group(name: str) -> set[str]:
        mates = set(game.side(name)) & set(may_call) if by_side and name in may_call else set()
        return mates | {name}

    def together(name: str) -> float:
        return sum(chances.get(mate, 0) for mate in group(name))

    able = [name for name in people if name in may_call]
    if by_side and able and set(people) <= set(game.side(able[0])):  # there is nobody to wrong
        return Suspect(player or able[0], replace(call.odds, caller=1, first=1))
    if player is None:
        return Suspect(None, call.odds)
    player = max(chances, key=lambda name: (round(together(name), 9), chances[name]))
    rivals = len(set(people) - group(player)) / max(len(people) - 1, 1)
    first = 1 - (1 - call.first) * min(rivals, 1)
    return Suspect(player, replace(call.odds, caller=together(player), first=first))
