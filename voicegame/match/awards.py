"""An award for every player, and each of them true by the match's own record."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, groupby

from voicegame.match.summary import Tally


class Feat(StrEnum):
    """The grandest first. What an award's `figure` counts is beside each."""

    FASTEST = "fastest"  # seconds
    STREAK = "streak"  # rounds in a row
    CLOSEST = "closest"  # seconds ahead of the next caller
    COMEBACK = "comeback"  # cards made up on the best
    FRONT = "front"  # rounds in the lead
    SURE = "sure"  # right calls, with none wrong
    CHASER = "chaser"  # right calls that came too late
    STARTER = "starter"  # nothing: the first round that anybody won
    FINISHER = "finisher"  # nothing: the last one
    SCORER = "scorer"  # rounds won
    BOLD = "bold"  # rounds with a wrong call
    SPORT = "sport"  # rounds at the table, for this and all below
    STAR = "star"
    COOL = "cool"
    HEART = "heart"
    CHARM = "charm"
    EYE = "eye"
    SMILE = "smile"
    WEAPON = "weapon"


FOR_TAKING_PART = list(Feat)[list(Feat).index(Feat.SPORT) :]  # one for each seat


@dataclass(frozen=True)
class Award:
    feat: Feat
    figure: float = 0


def awards(tally: Tally, players: Sequence[str]) -> dict[str, Award]:
    """Players with fewer feats to their name choose first, and no award is given twice."""
    earned = {player: list(_earned(tally, player, players)) for player in players}
    given: dict[str, Award] = {}
    for player in sorted(players, key=lambda name: len(earned[name])):
        taken = {award.feat for award in given.values()}
        given[player] = next(award for award in earned[player] if award.feat not in taken)
    return {player: given[player] for player in players}


def _earned(tally: Tally, player: str, players: Sequence[str]) -> Iterator[Award]:
    played = tally.played

    def most(feat: Feat, figure: Callable[[str], int], least: int) -> Iterator[Award]:
        if figure(player) >= max(least, *map(figure, players)):
            yield Award(feat, figure(player))

    def streak(name: str) -> int:
        runs = groupby(name in each.winners for each in played)
        return max((sum(run) for _, run in runs), default=0)

    def comeback(name: str) -> int:
        behind = [each.behind[name] for each in played if name in each.behind]
        worst = accumulate(behind, max)
        return max((then - now for then, now in zip(worst, behind, strict=True)), default=0)

    won = [each.winners for each in played if each.winners]
    wins = sum(player in winners for winners in won)
    late = sum(player in each.late for each in played)
    wrong = sum(player in each.wrong for each in played)
    fastest = min(tally.reactions, key=lambda each: each.seconds, default=None)
    if fastest and fastest.player == player:
        yield Award(Feat.FASTEST, fastest.seconds)
    yield from most(Feat.STREAK, streak, 2)
    if tally.closest and tally.closest.winner == player:
        yield Award(Feat.CLOSEST, tally.closest.margin)
    yield from most(Feat.COMEBACK, comeback, 2)
    yield from most(Feat.FRONT, lambda name: sum(each.leader == name for each in played), 2)
    if wins + late > 1 and not wrong and len(played) == tally.rounds:
        yield Award(Feat.SURE, wins + late)
    if late:
        yield Award(Feat.CHASER, late)
    if wins and player in won[0] and len(played) == tally.rounds:
        yield Award(Feat.STARTER)
    if wins and player in won[-1]:
        yield Award(Feat.FINISHER)
    if wins:
        yield Award(Feat.SCORER, wins)
    if wrong:
        yield Award(Feat.BOLD, wrong)
    for feat in FOR_TAKING_PART:
        yield Award(feat, sum(player in each.behind for each in played))
