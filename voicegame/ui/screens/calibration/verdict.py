"""The verdict of a microphone check, as a picture and in words."""

from pygame import FRect

from voicegame.audio.calibration import verdict
from voicegame.audio.calibration.directions import Directions
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.verdict import QUIET_DB, Finding, Kind
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_left, split_top
from voicegame.ui.screens.calibration.steps import draw_sides
from voicegame.ui.widgets import Ui

SCALE_DB = 80.0
HOT_DB = -6.0
MOST_FINDINGS = 3
ICONS = {
    Kind.GOOD: "party",
    Kind.SILENT: "mute",
    Kind.NO_CALLS: "ear",
    Kind.CLIPPED: "fire",
    Kind.QUIET: "whisper",
    Kind.NOISY: "people",
    Kind.MUSIC: "speaker",
    Kind.NARROW_BAND: "microphone",
    Kind.GATED: "mute",
    Kind.ECHO: "⛪",
    Kind.MUFFLED: "🧣",
    Kind.FILTERED: "gear",
    Kind.BREAKS_UP: "🔌",
    Kind.BAD_CHANNEL: "warning",
    Kind.UNCLEAR: "question",
    Kind.LOUD_SPEAKERS: "speaker",
    Kind.SLOW_SPEAKERS: "hourglass",
}
ROOM_FAULTS = {Kind.NOISY: "noisy", Kind.MUSIC: "music", Kind.ECHO: "echoes"}
SOUND_FAULTS = {
    Kind.CLIPPED: "distorted",
    Kind.BREAKS_UP: "breaks up",
    Kind.GATED: "cut off",
    Kind.FILTERED: "filtered",
    Kind.MUFFLED: "muffled",
    Kind.NARROW_BAND: "like a telephone",
}
DIRECTIONS = {
    Directions.NONE: "one microphone",
    Directions.UNTESTED: "not tried",
    Directions.ALIKE: "sounded alike",
    Directions.TOLD: "told apart",
}


def draw_verdict(ui: Ui, report: Report, area: FRect) -> None:
    findings = verdict.findings(report)
    kinds = {finding.kind for finding in findings}
    shown = findings[:MOST_FINDINGS]
    words, rest = split_top(area, 216, 10)
    scale, rest = split_top(rest, 122, 10)
    parts, outlook = split_top(rest, 74, 10)
    for row, finding in zip(rows(words, len(shown), 8), shown, strict=True):
        _draw_finding(ui, row, finding)
    _draw_scale(ui, scale, report, Kind.CLIPPED in kinds)
    if report.calibration:
        _draw_parts(ui, parts, report, kinds)
        _draw_outlook(ui, outlook, report)


def _draw_finding(ui: Ui, area: FRect, finding: Finding) -> None:
    ui.canvas.box(area, theme.GOOD if finding.kind is Kind.GOOD else theme.CREAM, shadow=True)
    inside = area.inflate(-48, -area.height / 6)
    picture, words = split_left(inside, inside.height, 24)
    ui.icon(ICONS[finding.kind], picture.center, picture.height * 0.9)
    headline, advice = split_top(words, words.height * 0.5, 0)
    size = min(theme.HUGE - 8, headline.height * 0.85)
    ui.canvas.text(finding.headline, headline, size, theme.INK, bold=True, align="left")
    sentence = f"{finding.advice[0].upper()}{finding.advice[1:]}."
    size = min(theme.LARGE - 2, advice.height * 0.7)
    ui.canvas.paragraph(sentence, advice, size, theme.INK, align="left")


def _draw_scale(ui: Ui, area: FRect, report: Report, clipped: bool) -> None:
    """Where the room and the calls lie between silence and the most that the microphone takes."""
    ui.canvas.box(area, theme.PANEL)
    track = FRect(area.left + 70, area.bottom - 40, area.width - 140, 30)

    def x_of(level_db: float) -> float:
        return track.left + track.width * min(1, max(0, 1 + level_db / SCALE_DB))

    zones = (
        ("too quiet", -SCALE_DB, QUIET_DB, theme.MUTED),
        ("just right for calls", QUIET_DB, HOT_DB, theme.GOOD),
        ("too loud", HOT_DB, 0, theme.BAD),
    )
    for label, low, high, colour in zones:
        zone = FRect(x_of(low), track.top, x_of(high) - x_of(low) - 3, track.height)
        ui.canvas.box(zone, colour, 8)
        ui.canvas.text(label, zone.inflate(-8, 0), theme.SMALL, theme.INK)
    measures = report.measures
    room, calls = x_of(measures.din_db), x_of(measures.call_db)
    if clipped:
        calls = x_of(HOT_DB / 2)  # it may have been clipped before a volume control
    markers = [("the room", "people", room, room)]
    if report.calibration:
        lean = max(0, 104 - (calls - room)) / 2  # apart, so that both can be read
        markers = [
            ("the room", "people", room, room - lean),
            ("your calls", "megaphone", calls, calls + lean),
        ]
    for label, icon, x, label_x in markers:
        label_x = min(max(label_x, area.left + 52), area.right - 52)
        ui.canvas.text(label, centred((label_x, area.top + 16), 100, 26), theme.SMALL)
        ui.icon(icon, (label_x, area.top + 48), 40)
        ui.canvas.curve([(label_x, area.top + 70), (x, track.top)], theme.CREAM, 4)


def _draw_outlook(ui: Ui, area: FRect, report: Report) -> None:
    ui.canvas.box(area, theme.PANEL)
    words = area.inflate(-32, -12)
    if len(report.sides) == 2:
        lane, words = split_left(words, 300, 24)
        draw_sides(ui, lane.inflate(0, -16), report.sides)
    ui.canvas.paragraph(verdict.expectation(report), words, theme.TEXT - 2, align="left")


def _draw_parts(ui: Ui, area: FRect, report: Report, kinds: set[Kind]) -> None:
    measures, echo = report.measures, report.echo
    room_fault, sound_fault = (
        next((text for kind, text in faults.items() if kind in kinds), None)
        for faults in (ROOM_FAULTS, SOUND_FAULTS)
    )
    margin = f"{measures.margin_db:.0f} dB under calls" if measures.margin_db < 70 else "silent"
    band = f"up to {measures.bandwidth / 1000:g} kHz" if measures.bandwidth else "not measured"
    words = f"{len(report.asked) - len(report.missed)} of {len(report.asked)} understood"
    trip = f"heard after {echo.round_trip * 1000:.0f} ms" if echo else "not heard"
    recognised, directions = report.understood is not None, report.directions
    parts = (
        ("Room", room_fault or margin, True, room_fault),
        ("Clearness", sound_fault or band, measures.bandwidth, sound_fault),
        ("Words", words if recognised else "no speech model", recognised, Kind.UNCLEAR in kinds),
        ("Directions", DIRECTIONS[directions], directions is Directions.TOLD, False),
        ("Speakers", trip, echo, kinds & {Kind.LOUD_SPEAKERS, Kind.SLOW_SPEAKERS}),
    )
    for cell, (name, figure, known, bad) in zip(columns(area, len(parts)), parts, strict=True):
        ui.canvas.box(cell, theme.PANEL)
        mark, text = split_left(cell.inflate(-28, -16), 52)
        ui.icon("cross" if bad else "tick" if known else "question", mark.center, 48)
        top, bottom = rows(text, 2, 0)
        ui.canvas.text(name, top, theme.TEXT, bold=True, align="left")
        ui.canvas.text(figure, bottom, theme.SMALL, theme.MUTED, align="left")
