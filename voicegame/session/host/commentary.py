"""What the host has to say in each phase of a match."""

from dataclasses import dataclass, replace

from voicegame.games.catalogue import GAMES
from voicegame.match.match import Match
from voicegame.match.moments import Drama, moments
from voicegame.match.verdict import Reason, Verdict
from voicegame.match.words import AFTER_WAKE, Command
from voicegame.session.host.host import Host
from voicegame.session.host.script import LINES

READY = (Command.READY.value, *AFTER_WAKE)  # what a table may say over a host who is not asking


@dataclass(frozen=True)
class Line:
    """The first of `names` for which there is time is said. `over` may be called meanwhile."""

    names: tuple[str, ...]
    players: tuple[str, ...] = ()
    over: tuple[str, ...] = ()


def briefing(match: Match, host: Host, can_hear: bool) -> list[Line]:
    """The rule and the handicap are explained once an evening, and a table may cut that short."""
    rule, waits = f"rule_{match.game.key}", any(match.waits.values())
    due = [rule] * (rule in LINES) + ["hold_back"] * waits
    lines = [Line((name,), over=READY) for name in due if not host.said[name]]
    return [*lines, Line(("say_ready" if can_hear else "press_space",))]


def on_verdict(match: Match, verdict: Verdict) -> list[Line]:
    """The table may object meanwhile."""
    return [replace(line, over=AFTER_WAKE) for line in _on_verdict(match, verdict)]


def _on_verdict(match: Match, verdict: Verdict) -> list[Line]:
    """The winner first. Their own moment stands in for their name, unless there is worse news."""
    winners, reason = verdict.decision.winners, verdict.decision.reason
    if match.takes_objections:  # any further name could pass for an objection
        name = "guess" if reason is Reason.GUESS else "corrected"
        return [Line((name,), winners) if len(winners) == 1 else Line(("tie_short",))]
    found = moments(verdict, match.tally)
    own = [each.drama for each in found if (each.player,) == winners]
    news = [
        Line((each.drama,), (each.player,))
        for each in found
        if each.drama in (Drama.MATCH_POINT, Drama.KNOCK_OUT) and (each.player,) != winners
    ]
    paid = tuple(name for name in match.tally.played[-1].wrong if name in verdict.after.playing)
    if paid and (cost := GAMES[match.game.key].wrong_sound) in LINES:
        news.append(Line((cost,), paid))
    if not winners:
        return news or [Line(("nobody",))]
    if len(winners) > 1:
        return [Line(("tie", "tie_short"), winners), *news]
    if not verdict.callers or match.seat(winners[0]).is_crowd:
        return [Line(("right",)), *news]
    doubt = ["corrected"] if reason is Reason.TABLE else []
    cheer = [drama for drama in own if drama is Drama.MATCH_POINT or not (news or doubt)]
    return [Line((*cheer[:1], *doubt, "won"), winners), *news]
