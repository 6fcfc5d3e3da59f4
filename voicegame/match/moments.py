"""What made a round more than a round."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from voicegame.match.summary import Tally
from voicegame.match.verdict import Verdict

STREAK = 3  # rounds in a row
COMEBACK = 3  # cards behind the best
SETTLING_IN = 2  # rounds, in which somebody takes the lead by merely winning one


class Drama(StrEnum):
    """The greatest first. Each value also names a sound, and a line of the host's."""

    MATCH_POINT = "match_point"
    KNOCK_OUT = "knock_out"
    COMEBACK = "comeback"
    LEAD = "lead"
    STREAK = "streak"


@dataclass(frozen=True)
class Moment:
    """`count` is the length of a streak, or the cards that a comeback made up."""

    drama: Drama
    player: str
    count: int = 0


def moments(verdict: Verdict, tally: Tally) -> list[Moment]:
    """Those of the tally's last round, the greatest first."""
    before, after = verdict.before, verdict.after
    *earlier, last = tally.played
    nearly = [name for name in after.match_point if name not in before.match_point]
    # A team's match point is told once, of whoever won the round if they are in it.
    sides = {after.side(name): name for name in sorted(nearly, key=last.winners.__contains__)}
    found = [Moment(Drama.MATCH_POINT, name) for name in sides.values()]
    found += [Moment(Drama.KNOCK_OUT, name) for name in last.wrong if name not in after.playing]
    for name in last.winners:
        trail = takewhile(bool, (each.behind.get(name, 0) for each in reversed(earlier)))
        made_up = max(trail, default=0)
        if last.behind.get(name) == 0 and made_up >= COMEBACK:
            found.append(Moment(Drama.COMEBACK, name, made_up))
        if len(earlier) >= SETTLING_IN and after.is_ahead(name) and not before.is_ahead(name):
            found.append(Moment(Drama.LEAD, name))
        if (streak := tally.streak(name)) >= STREAK:
            found.append(Moment(Drama.STREAK, name, streak))
    return sorted(found, key=lambda moment: [*Drama].index(moment.drama))
