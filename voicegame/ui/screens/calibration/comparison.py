"""How each microphone did, with the best on top."""

from collections.abc import Callable
from functools import partial

from voicegame.audio.calibration.directions import Directions
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.tryout import Reports
from voicegame.audio.calibration.verdict import findings, is_good
from voicegame.audio.capture.backend import Device
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.widgets import Ui


def label_of(device: Device) -> str:
    return "The system's own choice" if device.name == "default" else device.name


def draw_comparison(
    ui: Ui, reports: Reports, best: Device | None, take: Callable[[Device, Report | None], None]
) -> None:
    title, listing = split_top(theme.BODY.inflate(-120, 0), 64)
    advice = f"Recommended: {label_of(best)}" if best else "No microphone heard a call."
    ui.canvas.text(advice, title, theme.LARGE + 4, theme.GOLD, bold=True)
    devices = sorted(reports, key=lambda device: device != best)
    for area, device in zip(rows(listing, len(devices), 12, tallest=84), devices, strict=True):
        report = reports[device]
        ui.button(area, "", partial(take, device, report), name=device.name, enabled=bool(report))
        mark, words = split_left(area.inflate(-40, -area.height * 0.3), 60)
        icon = "star" if device == best else "tick" if report and is_good(report) else "cross"
        ui.icon(icon, mark.center, mark.height)
        name, result = columns(words, 2)
        size = min(theme.TEXT, words.height)
        ui.canvas.text(label_of(device), name, size, align="left", bold=True)
        ui.canvas.text(_summary(report), result, size, align="left")


def _summary(report: Report | None) -> str:
    if report is None:
        return "Skipped, or gives no sound"
    headline = findings(report)[0].headline
    return headline + ", and tells directions" * (report.directions is Directions.TOLD)
