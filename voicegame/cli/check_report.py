"""The result of a microphone check, as text for a terminal."""

import textwrap
from collections.abc import Iterator

from voicegame.audio.calibration.measures import SILENT_DB
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.verdict import expectation, findings
from voicegame.audio.channels import Fault


def describe(report: Report) -> str:
    """The figures, the verdict, and what the table can expect."""
    figures = "\n".join(f"  {name:<12}{value}" for name, value in _figures(report))
    verdict = "\n".join(map(str, findings(report)))
    if not report.calibration:
        return f"{figures}\n\n{verdict}"
    return f"{figures}\n\n{verdict}\n\n{textwrap.fill(expectation(report), 79)}"


def _figures(report: Report) -> Iterator[tuple[str, str]]:
    measures = report.measures
    silent = measures.noise_db < SILENT_DB
    yield "Room noise", "none at all" if silent else f"{measures.noise_db:.0f} dBFS"
    if measures.calls:
        yield "Calls", f"{measures.calls}, at {measures.call_db:.0f} dBFS"
        if not silent:
            yield "Margin", f"{measures.margin_db:.0f} dB over the noise"
        clipped = f"{measures.clipped:.0%} of samples"
        yield "Clipping", clipped if measures.clipped > 0.01 else "none"
        if measures.bandwidth:
            yield "Bandwidth", f"up to {measures.bandwidth / 1000:g} kHz, of the 8 that are used"
        if dead := report.channels_with(Fault.DEAD):
            yield "Channels", f"nothing on {dead}, which the game leaves out"
        yield "Directions", report.directions.value
        if report.understood is not None:
            yield "Understood", ", ".join(report.understood) or "no word of the game"
    if report.echo:
        yield "Round trip", f"{report.echo.round_trip * 1000:.0f} ms from speakers to microphone"
        yield "Own sounds", f"heard at {report.echo.level_db:.0f} dBFS"
    elif report.chirped:
        yield "Speakers", "not heard (off, or headphones), which does no harm"
