"""The host in the lobby: it invites players, greets each, and says how to start."""

from voicegame.match.words import Command
from voicegame.session.host.host import Host
from voicegame.session.party import Party

LULL = 4.0  # seconds, after which it offers help
MOST_SUGGESTIONS = 3


class Welcome:
    """No sign counts while it speaks, since the listener finds signs in its other words."""

    def __init__(self, host: Host, party: Party) -> None:
        self._host, self._party = host, party
        self._greeted: set[str] | None = None
        self._quiet_since, self._suggested, self._may_prompt = 0.0, 0, False

    def resume(self, now: float) -> None:
        self._quiet_since = now

    def update(self, now: float, is_enough: bool) -> None:
        host, free = self._host, self._party.roster.free_signs
        seated = [seat.sign for seat in self._party.seats]
        if self._greeted is None:
            host.say("welcome_back" if is_enough else "invite")
        elif new := [sign for sign in seated if sign not in self._greeted]:
            host.say("joined", new, over=(Command.READY.value,))
            self._may_prompt, self._quiet_since = True, now
        elif now > self._quiet_since + LULL:
            if is_enough and self._may_prompt:
                host.say("anyone_else")
                self._may_prompt = False
            elif not is_enough and self._suggested < min(MOST_SUGGESTIONS, len(free)):
                host.say("free", [free[self._suggested]])
                self._suggested += 1
        self._greeted = set(seated)
        if host.is_speaking:
            self._quiet_since = now
