"""Says a line in one of its ways, if there is time for it."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from random import Random

from voicegame.hearing.calls import Heard
from voicegame.match.talk import Talk
from voicegame.session.host import script
from voicegame.session.speakers import Speakers


class Host:
    """`talk` knows when it spoke, so that a screen can discount what the microphone heard then.

    `said` counts the evening's lines by name.
    """

    def __init__(self, sounds: Speakers, now: Callable[[], float]) -> None:
        self.is_on = True
        self.talk, self.said = Talk(), Counter[str]()
        self._sounds, self._now, self._random = sounds, now, Random(0)
        self._last_way: dict[str, str] = {}
        self._until = -math.inf

    @property
    def is_speaking(self) -> bool:
        return self._now() < self._until

    def shortest(self, name: str, signs: Sequence[str] = ()) -> float:
        ways = (script.seconds(script.speech(way, signs)) for way in script.LINES[name])
        return min(ways) + self._sounds.delay

    def say(
        self,
        name: str,
        signs: Sequence[str] = (),
        *,
        within: float = math.inf,
        over: Collection[str] = (),
    ) -> float:
        """Return how long it will speak: 0 if it is off, or has no way that is short enough.

        `over` are the words that the table may call meanwhile.
        """
        ways = {way: script.speech(way, signs) for way in script.LINES[name] if self.is_on}
        room = within - self._sounds.delay
        fitting = [way for way, speech in ways.items() if 0 < script.seconds(speech) <= room]
        if not fitting:
            return 0.0
        fresh = [way for way in fitting if way != self._last_way.get(name)]
        way = self._last_way[name] = self._random.choice(fresh or fitting)
        if seconds := self._sounds.speak(ways[way]):
            self.said[name] += 1
            self._until = self._now() + seconds
            self.talk.own_sound(self._now(), seconds, True, over)
        return seconds

    def words_of_the_table(self, heard: Heard) -> list[str]:
        """What was heard for sure, and cannot have been the host's own voice."""
        sure = (call for call in heard.calls if call.is_clear)
        return [c.word for c in sure if not (self.talk.may_be_own(c) or self.talk.add(c))]

    def hush(self) -> bool:
        """Break off, and say whether there was anything to break off."""
        was_speaking, self._until = self.is_speaking, -math.inf
        if was_speaking:
            self._sounds.stop()
            self.talk.cut_off(self._now() + self._sounds.delay)
        return was_speaking
