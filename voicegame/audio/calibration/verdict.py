"""Turns measures into a plain verdict, with advice that can be acted on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from msgspec import Meta

from voicegame.audio.calibration.echo import Echo
from voicegame.audio.calibration.measures import Measures
from voicegame.audio.levels import SILENCE_DB
from voicegame.audio.remedies import remedies

SILENT_DB = -88.0
QUIET_DB = -38.0
AUDIBLE_ROOM_DB = -58.0  # under this a small margin is the fault of the input volume
LOUD_ROOM_DB = -42.0
ENOUGH_MARGIN_DB = 21.0
CLIPPED = 0.025  # unclipped speech has under 0.006
CLIPPED_AWAY_DB = 25.0  # roughly, for each share of clipped samples: 10 dB at 0.4
SLOW_TRIP = 0.3
Level = Annotated[float, Meta(ge=SILENCE_DB, le=0)]


class Kind(Enum):
    GOOD = "good"
    SILENT = "silent"
    NO_CALLS = "no calls"
    CLIPPED = "clipped"
    QUIET = "quiet"
    NOISY = "noisy"
    MUSIC = "music"
    NARROW_BAND = "narrow band"
    GATED = "gated"
    UNCLEAR = "unclear"
    LOUD_SPEAKERS = "loud speakers"
    SLOW_SPEAKERS = "slow speakers"


@dataclass(frozen=True)
class Finding:
    kind: Kind
    headline: str
    advice: str

    def __str__(self) -> str:
        return f"{self.headline}: {self.advice}."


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
    """`understood` is None without a speech model; `asked` is empty for a recording."""

    measures: Measures
    understood: Sequence[str] | None = None
    asked: Sequence[str] = ()
    chirped: bool = False
    echo: Echo | None = None
    directions: bool = False

    @property
    def findings(self) -> list[Finding]:
        """About the microphone, the gravest first and never none; then about the speakers."""
        found = list(_about_microphone(self.measures))
        if not found and self.few_understood:
            advice = "call the words one at a time, facing the microphone from about a metre"
            found.append(Finding(Kind.UNCLEAR, "Few words were understood", advice))
        good = Finding(Kind.GOOD, "Good", "the microphone is ready to play")
        return [*(found or [good]), *self._about_speakers()]

    @property
    def calibration(self) -> Calibration | None:
        """None if no call was heard, so that an earlier calibration is kept."""
        measures, echo = self.measures, self.echo
        if not measures.calls or measures.call_db < SILENT_DB:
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
        return [word for word in self.asked if word not in (self.understood or ())]

    @property
    def few_understood(self) -> bool:
        if self.understood is None:
            return False
        # Someone who calls other words of the game than those asked is understood all the same.
        return len(self.understood) < max(1, min(len(self.asked), self.measures.calls) / 2)

    def _about_speakers(self) -> Iterator[Finding]:
        if self.echo and self.measures.calls and self.echo.level_db > self.measures.call_db + 6:
            advice = "the game hears itself louder than it hears you, so turn the speakers down"
            yield Finding(Kind.LOUD_SPEAKERS, "Loud speakers", advice)
        if self.echo and self.echo.round_trip > SLOW_TRIP:
            advice = "the game's sounds come late, so use the laptop's speakers, not wireless ones"
            yield Finding(Kind.SLOW_SPEAKERS, "Slow speakers", advice)


def voice_processing_tip() -> str:
    remedy = remedies().voice_processing
    return f"The system's own voice processing, if on, swallows a second voice: {remedy}."


def _about_microphone(measures: Measures) -> Iterator[Finding]:
    volume = remedies().input_volume
    if measures.call_db < SILENT_DB:
        advice = f"unmute the microphone, or {remedies().allow_access}"
        yield Finding(Kind.SILENT, "Only silence", advice)
    elif not measures.calls and measures.din_db > LOUD_ROOM_DB:
        yield _about_noise(measures)
    elif not measures.calls:
        advice = f"shout, pick another microphone, or raise the input volume in {volume}"
        yield Finding(Kind.NO_CALLS, "No calls were heard", advice)
    else:
        if measures.clipped > CLIPPED:
            yield Finding(
                Kind.CLIPPED, "Too loud", f"lower the input volume to about half in {volume}"
            )
        # Clipping holds the calls down but not the room, so the true margin is wider.
        margin_db = measures.margin_db + CLIPPED_AWAY_DB * measures.clipped
        if margin_db < ENOUGH_MARGIN_DB and measures.din_db > AUDIBLE_ROOM_DB:
            yield _about_noise(measures)
        if measures.call_db < QUIET_DB:
            yield Finding(
                Kind.QUIET, "Too quiet", f"sit closer, or raise the input volume in {volume}"
            )
        if measures.gated:
            advice = f"it cuts off the start of words, so {remedies().voice_processing}"
            yield Finding(Kind.GATED, "A noise gate is on", advice)
        if measures.narrow_band:
            headline = "This headset only carries telephone quality"
            yield Finding(Kind.NARROW_BAND, headline, "use the laptop's microphone")


def _about_noise(measures: Measures) -> Finding:
    if measures.music:
        advice = "turn it down or off, or move it away from the microphone"
        return Finding(Kind.MUSIC, "Music is drowning the calls", advice)
    if measures.uneven:
        return Finding(
            Kind.NOISY, "Too noisy", "turn down any music or TV, ask for less talk, or sit closer"
        )
    return Finding(
        Kind.NOISY, "Too noisy", "move away from fans, machines and music, or sit closer"
    )
