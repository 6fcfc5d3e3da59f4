"""Turns a report into a plain verdict, with only the advice that its measures call for."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from voicegame.audio.calibration.directions import Directions
from voicegame.audio.calibration.measures import Measures
from voicegame.audio.calibration.report import Report
from voicegame.audio.channels import Fault
from voicegame.audio.remedies import remedies

QUIET_DB = -38.0
AUDIBLE_ROOM_DB = -58.0  # under this a small margin is the fault of the input volume
LOUD_ROOM_DB = -42.0
CLIPPED = 0.025  # unclipped speech has under 0.006
CLIPPED_AWAY_DB = 25.0  # roughly, for each share of clipped samples: 10 dB at 0.4
LOST = 0.03
SLOW_TRIP = 0.3
ENOUGH_HEARD = 0.85  # six words of seven


class Kind(Enum):
    GOOD = "good"
    SILENT = "silent"
    NO_CALLS = "no calls"
    CLIPPED = "clipped"
    QUIET = "quiet"
    NOISY = "noisy"
    MUSIC = "music"
    ECHO = "echo"
    MUFFLED = "muffled"
    NARROW_BAND = "narrow band"
    GATED = "gated"
    FILTERED = "filtered"
    BREAKS_UP = "breaks up"
    UNCLEAR = "unclear"
    BAD_CHANNEL = "bad channel"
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
class Limits:
    """From where each of these `Measures` is blamed."""

    margin_db: float
    ringing: float
    treble_db: float
    filters: bool  # whether a noise filter is


ALWAYS = Limits(margin_db=21, ringing=1.0, treble_db=-30, filters=False)
IF_WORDS_WERE_MISSED = Limits(margin_db=26, ringing=0.7, treble_db=-24, filters=True)

EXPECTATIONS = {
    Directions.TOLD: "Two microphones tell who called: the game will guess in about one round "
    "of ten. It helps to sit apart, and to keep your seats.",
    Directions.UNTESTED: "If you sit apart, two microphones should tell who called, and the game "
    "will guess in about one round of ten.",
}
BY_VOICE_ALONE = (
    "The game must go by voices alone, so it will guess who called in about one round of four, and "
    "two of three with children. It helps to warm up with real shouts, and to let phones listen."
)


def findings(report: Report) -> list[Finding]:
    """About the microphone, the gravest first and never none; then about channels and speakers."""
    found = list(_about_microphone(report.measures, ALWAYS))
    if not words_were_heard(report):
        if not found and not report.other_words_were_called:
            found = list(_about_microphone(report.measures, IF_WORDS_WERE_MISSED))
        if report.calibration:
            found.append(_about_words(report, explained=bool(found)))
    if report.understood is None:
        good = "the microphone's sound is fine, but without the speech model no word was tried"
        found = found or [Finding(Kind.GOOD, "Good so far", good)]
    found = found or [Finding(Kind.GOOD, "Good", "the microphone is ready to play")]
    return [*found, *_about_channels(report), *_about_speakers(report)]


def is_good(report: Report) -> bool:
    return findings(report)[0].kind is Kind.GOOD


def words_were_heard(report: Report) -> bool:
    """Whether every word was understood, and nearly all at once. True if none could be tried."""
    share = report.heard_share
    # Seven words are few, and what a noise filter swallows varies from call to call.
    enough = 1 if report.measures.filtered and report.asked else ENOUGH_HEARD
    return share is None or (share >= enough and not report.missed)


def expectation(report: Report) -> str:
    """How often the game will have to guess who called, and what helps."""
    return EXPECTATIONS.get(report.directions, BY_VOICE_ALONE)


def _about_words(report: Report, explained: bool) -> Finding:
    if report.missed:
        headline = f"Not heard: {', '.join(report.missed)}"
    elif report.retried:
        headline = f"Heard only at the second try: {', '.join(report.retried)}"
    else:
        headline = f"Only {len(report.understood or ())} of {report.measures.calls} were understood"
    advice = "call each word clearly, from about a metre, and check again"
    if explained:
        advice = "mend the fault above, and check again"
    return Finding(Kind.UNCLEAR, headline, advice)


def _about_channels(report: Report) -> Iterator[Finding]:
    if hissing := report.channels_with(Fault.HISSING):
        advice = "the game leaves that out, and this verdict is for the rest"
        yield Finding(Kind.BAD_CHANNEL, f"Hiss or hum on {hissing}", advice)


def _about_speakers(report: Report) -> Iterator[Finding]:
    echo, measures = report.echo, report.measures
    if echo and measures.calls and echo.level_db > measures.call_db + 6:
        advice = "the game hears itself louder than it hears you, so turn the speakers down"
        yield Finding(Kind.LOUD_SPEAKERS, "Loud speakers", advice)
    if echo and echo.round_trip > SLOW_TRIP:
        advice = "the game's sounds come late, so use the laptop's speakers, not wireless ones"
        yield Finding(Kind.SLOW_SPEAKERS, "Slow speakers", advice)


def _about_microphone(measures: Measures, limits: Limits) -> Iterator[Finding]:
    if measures.silent:
        advice = f"unmute the microphone, or {remedies().allow_access}"
        yield Finding(Kind.SILENT, "Only silence", advice)
    elif not measures.calls and measures.din_db > LOUD_ROOM_DB:
        yield _about_noise(measures)
    elif not measures.calls:
        volume = remedies().input_volume
        advice = f"shout, pick another microphone, or raise the input volume in {volume}"
        yield Finding(Kind.NO_CALLS, "No calls were heard", advice)
    else:
        yield from _about_levels(measures, limits)
        yield from _about_clearness(measures, limits)


def _about_levels(measures: Measures, limits: Limits) -> Iterator[Finding]:
    volume = remedies().input_volume
    if measures.clipped > CLIPPED:
        yield Finding(Kind.CLIPPED, "Too loud", f"lower the input volume to about half in {volume}")
    # Clipping holds the calls down but not the room, so the true margin is wider.
    margin_db = measures.margin_db + CLIPPED_AWAY_DB * measures.clipped
    if margin_db < limits.margin_db and measures.din_db > AUDIBLE_ROOM_DB:
        yield _about_noise(measures)
    if measures.call_db < QUIET_DB:
        yield Finding(Kind.QUIET, "Too quiet", f"sit closer, or raise the input volume in {volume}")


def _about_clearness(measures: Measures, limits: Limits) -> Iterator[Finding]:
    switch_off = remedies().voice_processing
    if measures.lost > LOST:
        advice = (
            "check its plug, use a wired microphone, or close programs that keep the laptop busy"
        )
        yield Finding(Kind.BREAKS_UP, "The sound breaks up", advice)
    if measures.gated and measures.call_db >= QUIET_DB:  # fainter, the hiss is only rounded away
        advice = f"it cuts off the start of words, so {switch_off}"
        yield Finding(Kind.GATED, "A noise gate is on", advice)
    elif limits.filters and measures.filtered and measures.call_db >= QUIET_DB:
        yield Finding(Kind.FILTERED, "A noise filter seems to swallow words", switch_off)
    if measures.treble_db < limits.treble_db:
        advice = "open the laptop's lid, uncover the microphone, and turn it to the players"
        yield Finding(Kind.MUFFLED, "The calls are muffled", advice)
    elif measures.narrow_band:
        headline = "This headset only carries telephone quality"
        yield Finding(Kind.NARROW_BAND, headline, "use the laptop's microphone")
    if measures.ringing > limits.ringing and measures.clipped <= CLIPPED:
        advice = "sit within a metre of the microphone, or play in a room with carpets and curtains"
        yield Finding(Kind.ECHO, "The room echoes", advice)


def _about_noise(measures: Measures) -> Finding:
    if measures.music:
        advice = "turn it down or off, or move it away from the microphone"
        return Finding(Kind.MUSIC, "Music is drowning the calls", advice)
    if measures.uneven:
        advice = "turn down any music or TV, ask for less talk, or sit closer"
    else:
        advice = "move away from fans, machines and music, or sit closer"
    return Finding(Kind.NOISY, "Too noisy", advice)
