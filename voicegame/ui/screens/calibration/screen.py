"""The microphone check: pick one or try each, go through the steps, read the verdict."""

from collections import deque
from functools import partial

from pygame import FRect

from voicegame.audio.blocks import Block, Samples
from voicegame.audio.calibration.check import MicrophoneCheck
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.tryout import Tryout, recommended, worth_trying
from voicegame.audio.calibration.verdict import is_good
from voicegame.audio.capture.backend import Device
from voicegame.audio.capture.microphone import Microphone
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.calls import Heard
from voicegame.rules.checkout import CALLS
from voicegame.session.ears import LiveEars
from voicegame.session.evening import Evening
from voicegame.storage import background
from voicegame.storage.calibrations import save_calibration
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.screen import Screen
from voicegame.ui.screens.calibration.comparison import draw_comparison, label_of
from voicegame.ui.screens.calibration.steps import draw_step
from voicegame.ui.screens.calibration.verdict import draw_verdict
from voicegame.ui.status import draw_status
from voicegame.ui.widgets import Ui

WAY_OUT = FRect(theme.HEADER.topleft, (150, 50))
NEXT = FRect(theme.HEADER.right - 200, theme.HEADER.top, 200, 50)
DEVICES_SHOWN = 5
MOST_WAITING_BLOCKS = 500


class CalibrationScreen(Screen):
    """It closes itself. Showing it counts as having offered the check."""

    def __init__(self, evening: Evening) -> None:
        super().__init__()
        self.evening = evening
        self.check: MicrophoneCheck | None = None
        self.tryout: Tryout | None = None
        self.report: Report | None = None
        self._ears = evening.ears if isinstance(evening.ears, LiveEars) else None
        source = evening.ears.source
        self._microphone = source if isinstance(source, Microphone) else None
        self._blocks: deque[Block] = deque(maxlen=MOST_WAITING_BLOCKS)
        self._words: list[str] = []
        self.vocabulary = checkout_vocabulary()
        self._first_shown = 0

    def enter(self) -> None:
        self.evening.change_settings(microphone_check_offered=True)
        if self._ears:
            self._ears.on_block = self._blocks.append

    def leave(self) -> None:
        if self._ears:
            self._ears.on_block = None
        if self.tryout:
            self.tryout.stop()

    def hear(self, heard: Heard) -> None:
        self._words += [call.word for call in heard.calls]

    def update(self) -> None:
        if self.tryout and self.tryout.device:
            self._feed(self.tryout)
            if not self.tryout.device:
                self._save_each()
        elif not self.check:
            self._words.clear()
        elif self._microphone and self._microphone.interrupted and not self.check.calls:
            self.check = None  # back to the list, which says what is wrong
        else:
            self._feed(self.check)
            if self.check.report:
                self.report, self.check = self.check.report, None
                _save(self.evening.ears.device, self.report)

    def draw(self, ui: Ui) -> None:
        tryout = self.tryout
        is_over = self.report or (tryout and not tryout.device)
        # Never in focus: an Enter too many must not end the check.
        ui.button(WAY_OUT, "Back" if is_over else "Skip", self.back, key="escape", focusable=False)
        if tryout and tryout.device:
            number = f"{len(tryout.reports) + 1} of {len(tryout.devices)}"
            ui.header(f"{number}: {label_of(tryout.device)}", None)
            ui.button(NEXT, "Next one", self._skip_device, key="n", focusable=False)
            draw_step(ui, tryout.check, self.evening.ears)
            return
        ui.header("Microphone check", None)
        if self.report:
            self._draw_report(ui, self.report)
        elif self.check:
            draw_step(ui, self.check, self.evening.ears)
        elif tryout:
            self._draw_comparison(ui, tryout)
        else:
            self._draw_choice(ui)

    def _feed(self, taker: MicrophoneCheck | Tryout) -> None:
        while self._blocks:
            words, self._words = self._words, []
            taker.feed(self._blocks.popleft(), words)

    def _new_check(self) -> MicrophoneCheck:
        return MicrophoneCheck(CALLS, self._play, self.evening.ears.model is not None)

    def _start(self) -> None:
        self._blocks.clear()
        self.check, self.tryout, self.report = self._new_check(), None, None

    def _try_each(self, devices: list[Device]) -> None:
        if self._microphone:
            self.tryout = Tryout(self._microphone, devices, self._new_check)

    def _skip_device(self) -> None:
        if self.tryout:
            self.tryout.skip()
            if not self.tryout.device:
                self._save_each()

    def _save_each(self) -> None:
        for device, report in self.tryout.reports.items() if self.tryout else ():
            _save(device.name, report)

    def _take(self, device: Device, report: Report | None) -> None:
        self._use(device.choice)
        self.report = report

    def _play(self, samples: Samples) -> float | None:
        return self.evening.now() if self.evening.sounds.play_samples(samples) else None

    def _use(self, name: str | None) -> None:
        if self._microphone:
            self._microphone.switch(name)
            self.evening.change_settings(device=name)

    def _look_again(self) -> None:
        if self._microphone:
            self._microphone.switch(self._microphone.choice)

    def _choose_again(self) -> None:
        """Back to the comparison from one of its verdicts, and else to the list."""
        if not self.report:
            self.tryout = None
        self.report = None

    def _turn_page(self, count: int) -> None:
        following = self._first_shown + DEVICES_SHOWN
        self._first_shown = following if following < count else 0

    def _draw_choice(self, ui: Ui) -> None:
        ears = self.evening.ears
        found = self._microphone.devices if self._microphone else []
        devices = sorted(found, key=lambda device: not device.is_default)
        if self._first_shown >= len(devices):
            self._first_shown = 0
        prompt, rest = split_top(theme.BODY.inflate(-160, 0), 52)
        listing, status = split_top(rest, -88)
        text = "Say something: the bar should move. If not, pick another microphone."
        ui.canvas.text(text if devices else "Plug in a microphone.", prompt, theme.LARGE)
        shown = devices[self._first_shown : self._first_shown + DEVICES_SHOWN]
        for area, device in zip(rows(listing, DEVICES_SHOWN), shown, strict=False):
            self._draw_device(ui, area, device)
        if not devices:
            ui.icon("mute", listing.center, 200)
        draw_status(ui, ears, status)
        self._draw_buttons(ui, devices)

    def _draw_buttons(self, ui: Ui, devices: list[Device]) -> None:
        ears, candidates = self.evening.ears, worth_trying(devices)
        paged, several = len(devices) > DEVICES_SHOWN, len(candidates) > 1
        areas = iter(columns(theme.FOOTER, 2 + paged + several, 20, widest=340))
        ui.button(next(areas), "Look again", self._look_again, icon="eyes")
        if paged:
            ui.button(next(areas), "More microphones", partial(self._turn_page, len(devices)))
        waits = ears.model is None and not ears.deaf  # for a model on its way
        if several:
            try_each = partial(self._try_each, candidates)
            ui.button(next(areas), "Find the best", try_each, icon="star", enabled=not waits)
        ready = bool(devices and self._microphone and not (self._microphone.interrupted or waits))
        ui.button(next(areas), "Check it", self._start, icon="tick", primary=True, enabled=ready)

    def _draw_device(self, ui: Ui, area: FRect, device: Device) -> None:
        action = partial(self._use, device.choice)
        ui.button(area, "", action, name=device.name)
        name, meter = split_left(area.inflate(-48, -24), -300, 24)
        in_use = device.name == self.evening.ears.device
        ink = theme.GOLD if in_use else theme.CREAM
        ui.canvas.text(label_of(device), name, theme.TEXT, ink, align="left")
        if in_use:
            ui.meter(meter, lambda: self.evening.ears.level)

    def _draw_comparison(self, ui: Ui, tryout: Tryout) -> None:
        best = recommended(tryout.reports)
        draw_comparison(ui, tryout.reports, best, self._take)
        other, take = columns(theme.FOOTER, 2, 20, widest=400)
        ui.button(other, "Back to the list", self._choose_again, icon="microphone")
        if best:
            action = partial(self._take, best, tryout.reports[best])
            ui.button(take, "Use the best one", action, icon="star", primary=True)

    def _draw_report(self, ui: Ui, report: Report) -> None:
        draw_verdict(ui, report, theme.BODY)
        good = is_good(report)
        other, again, done = columns(theme.FOOTER, 3, 20, widest=340)
        ui.button(other, "Another microphone", self._choose_again, icon="microphone")
        ui.button(again, "Check again", self._start, icon="ear", primary=not good)
        ui.button(done, "Done", self.back, icon="tick", primary=good)


def _save(name: str, report: Report | None) -> None:
    if report and report.calibration:
        background.until_done((Report, name), partial(save_calibration, name, report.calibration))
