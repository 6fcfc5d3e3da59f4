"""All that a microphone check has found out, and the part of it that is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from voicegame.audio.calibration.directions import Bearing, Directions
from voicegame.audio.calibration.echo import Echo
from voicegame.audio.calibration.measures import Measures
from voicegame.audio.channels import Fault, Faults
from voicegame.audio.levels import SILENCE_DB

Level = Annotated[float, Meta(ge=SILENCE_DB, le=0)]


@dataclass(frozen=True)
class Calibration:
    """What is kept for a device. Levels are as in `Measures` and `Echo`."""

    noise_db: Level
    call_db: Level
    narrow_band: bool = False
    round_trip: Annotated[float, Meta(ge=0, le=10)] | None = None
    echo_db: Level | None = None


@dataclass(frozen=True)
class Report:
    """`understood` is None without a speech model. `asked` is empty for a recording.

    `retried` are the words that were asked for a second time, and `sides` the bearings of the
    shouts from the left and the right.
    """

    measures: Measures
    understood: Sequence[str] | None = None
    asked: Sequence[str] = ()
    retried: Sequence[str] = ()
    chirped: bool = False
    echo: Echo | None = None
    channels: Faults = (None,)
    directions: Directions = Directions.NONE
    sides: Sequence[Bearing] = ()

    @property
    def calibration(self) -> Calibration | None:
        """None if no call was heard, so that an earlier calibration is kept."""
        measures, echo = self.measures, self.echo
        if not measures.calls or measures.silent:
            return None
        return Calibration(
            round(measures.noise_db, 1),
            round(measures.call_db, 1),
            measures.narrow_band,
            round(echo.round_trip, 3) if echo else None,
            round(echo.level_db, 1) if echo else None,
        )

    @property
    def missed(self) -> list[str]:
        """The words that were asked for and never understood."""
        if self.understood is None:
            return []
        return [word for word in self.asked if word not in self.understood]

    @property
    def heard_share(self) -> float | None:
        """The share of the calls that was understood at the first try; None without a model."""
        if self.understood is None:
            return None
        if self.asked:
            return 1 - len({*self.retried, *self.missed}) / len(self.asked)
        return min(1, len(self.understood) / max(1, self.measures.calls))

    @property
    def other_words_were_called(self) -> bool:
        """Whether the same few words were understood again and again, in place of those asked."""
        understood = self.understood or ()
        return len(set(understood)) < len(self.asked) / 2 and len(understood) >= len(self.asked) - 1

    def channels_with(self, fault: Fault) -> str:
        """Their names, as in "the left channel" or "channels 3, 4". Empty if there are none."""
        numbers = [number for number, each in enumerate(self.channels, 1) if each is fault]
        if not numbers:
            return ""
        if len(self.channels) == 2:
            return "the left channel" if numbers == [1] else "the right channel"
        return f"channel{'s' if numbers[1:] else ''} {', '.join(map(str, numbers))}"
