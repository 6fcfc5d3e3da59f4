"""Checks several microphones in turn, and recommends one."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from voicegame.audio.blocks import Block
from voicegame.audio.calibration.check import MicrophoneCheck
from voicegame.audio.calibration.directions import Directions
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.verdict import findings, is_good
from voicegame.audio.capture.backend import Device
from voicegame.audio.capture.microphone import FIRST_SOUND, Microphone

TO_OPEN = FIRST_SOUND + 2
AMPLE_MARGIN_DB = 40.0  # more does not help the listener

Reports = Mapping[Device, Report | None]  # None for one that failed or was skipped


def worth_trying(devices: Iterable[Device]) -> list[Device]:
    """The default first, and without the other names that ALSA has for it, such as "pulse"."""
    real = (
        device
        for device in devices
        if device.is_default or not (device.virtual and device.name.isidentifier())
    )
    return sorted(real, key=lambda device: not device.is_default)


def recommended(reports: Reports) -> Device | None:
    """The one that will play best, the earlier of equals. None if none heard a call."""

    def merit(report: Report) -> tuple[float, ...]:
        good = is_good(report)
        return (
            good,
            good and report.directions is Directions.TOLD,
            report.heard_share or 0,
            -len(findings(report)),
            min(report.measures.margin_db, AMPLE_MARGIN_DB),
        )

    merits = {device: merit(each) for device, each in reports.items() if each and each.calibration}
    return max(merits, key=merits.__getitem__, default=None)


class Tryout:
    """Takes the blocks of `microphone`, and switches it through `devices` and back again.

    `device` is the one being tried, and None in the end. `check` is None while it opens.
    """

    def __init__(
        self,
        microphone: Microphone,
        devices: Sequence[Device],
        new_check: Callable[[], MicrophoneCheck],
    ) -> None:
        self.devices = devices
        self.reports: dict[Device, Report | None] = {}
        self.device: Device | None = None
        self.check: MicrophoneCheck | None = None
        self._microphone, self._new_check = microphone, new_check
        self._first_choice = microphone.choice
        self._since = 0.0
        self._try_next()

    def feed(self, block: Block, heard: Iterable[str] = ()) -> None:
        if self.device is None or block.start < self._since:
            return
        if self.check is None:
            if self._microphone.wait_until_open(0):
                self.check, self._since = self._new_check(), self._now()
            elif block.end > self._since + TO_OPEN:
                self.skip()
            return
        self.check.feed(block, heard)
        if self.check.report or self._microphone.interrupted:
            self.skip()

    def skip(self) -> None:
        """Go on to the next microphone."""
        if self.device:
            self.reports[self.device] = self.check.report if self.check else None
            self._try_next()

    def stop(self) -> None:
        if self.device:
            self.device = self.check = None
            self._microphone.switch(self._first_choice)

    def _try_next(self) -> None:
        if len(self.reports) == len(self.devices):
            return self.stop()
        self.device, self.check, self._since = self.devices[len(self.reports)], None, self._now()
        self._microphone.switch(self.device.name)

    def _now(self) -> float:
        return self._microphone.time_at(time.perf_counter())
