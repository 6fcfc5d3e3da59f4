"""The microphone check: pick one, stay quiet, shout, hear the chirp, read the verdict."""

from collections import deque
from functools import partial

from pygame import FRect

from voicegame.audio.blocks import Block, Samples
from voicegame.audio.calibration.check import MicrophoneCheck, Step
from voicegame.audio.calibration.verdict import Kind, Report
from voicegame.audio.capture.backend import Device
from voicegame.audio.capture.microphone import Microphone
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.calls import Heard
from voicegame.rules.checkout import AISLES, CALLS
from voicegame.session.ears import LiveEars
from voicegame.session.evening import Evening
from voicegame.storage import background
from voicegame.storage.calibrations import save_calibration
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, rows, split_left, split_top
from voicegame.ui.screen import Screen
from voicegame.ui.screens.calibration.verdict import draw_verdict
from voicegame.ui.status import draw_status
from voicegame.ui.widgets import Ui

WAY_OUT = FRect(theme.HEADER.topleft, (150, 50))
DEVICES_SHOWN = 5
MOST_WAITING_BLOCKS = 500
STEPS = {
    Step.QUIET: ("whisper", "Shh! Everybody stay quiet."),
    Step.SHOUT: ("megaphone", "Shout these, one at a time!"),
    Step.CHIRP: ("speaker", "Quiet again: here comes a chirp."),
}


class CalibrationScreen(Screen):
    """It closes itself. Showing it counts as having offered the check."""

    def __init__(self, evening: Evening) -> None:
        super().__init__()
        self.evening = evening
        self.check: MicrophoneCheck | None = None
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

    def hear(self, heard: Heard) -> None:
        self._words += [call.word for call in heard.calls]

    def update(self) -> None:
        check = self.check
        if check is None or check.report:
            self._words.clear()
            return
        if self._microphone and self._microphone.interrupted and not check.calls:
            self.check = None  # back to the list, which says what is wrong
            return
        while self._blocks:
            words, self._words = self._words, []
            check.feed(self._blocks.popleft(), words)
        if check.report and (calibration := check.report.calibration):
            background.later(partial(save_calibration, self.evening.ears.device, calibration))

    def draw(self, ui: Ui) -> None:
        report = self.check.report if self.check else None
        ui.header("Microphone check", None)
        # Never in focus: an Enter too many must not end the check.
        ui.button(WAY_OUT, "Back" if report else "Skip", self.back, key="escape", focusable=False)
        if report:
            self._draw_report(ui, report)
        elif self.check:
            self._draw_step(ui, self.check)
        else:
            self._draw_choice(ui)

    def _start(self) -> None:
        self._blocks.clear()
        self.check = MicrophoneCheck(CALLS, self._play, self.evening.ears.model is not None)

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
        self.check = None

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
        paged = len(devices) > DEVICES_SHOWN
        again, *more, start = columns(theme.FOOTER, 2 + paged, 20, widest=340)
        ui.button(again, "Look again", self._look_again, icon="eyes")
        for area in more:
            ui.button(area, "More microphones", partial(self._turn_page, len(devices)))
        works = bool(devices and self._microphone and not self._microphone.interrupted)
        ready = works and (ears.model is not None or ears.deaf)  # a model on its way is waited for
        ui.button(start, "Check it", self._start, icon="tick", primary=True, enabled=ready)

    def _draw_device(self, ui: Ui, area: FRect, device: Device) -> None:
        action = partial(self._use, None if device.is_default else device.name)
        ui.button(area, "", action, name=device.name)
        name, meter = split_left(area.inflate(-48, -24), -300, 24)
        in_use = device.name == self.evening.ears.device
        label = "The system's own choice" if device.name == "default" else device.name
        ui.canvas.text(label, name, theme.TEXT, theme.GOLD if in_use else theme.CREAM, align="left")
        if in_use:
            ui.meter(meter, lambda: self.evening.ears.level)

    def _draw_step(self, ui: Ui, check: MicrophoneCheck) -> None:
        icon, prompt = STEPS[check.step]
        shouting = check.step is Step.SHOUT
        picture, rest = split_top(theme.BODY.inflate(0, -24), 130 if shouting else 320)
        title, rest = split_top(rest, 70)
        words, meter = split_top(rest, -64, 28)
        ui.icon(icon, picture.center, min(picture.height, 260))
        ui.canvas.text(prompt, title, theme.TITLE + 8, bold=True)
        if shouting:
            for area, word in zip(columns(words, len(CALLS)), CALLS, strict=True):
                _draw_word(ui, area, word, word in check.understood)
        ui.meter(centred(meter.center, 560, 52), lambda: self.evening.ears.level)
        picture, left = split_left(centred(theme.FOOTER.center, 560, 14), 52, 6)
        ui.canvas.bar(left, 1 - round(check.progress, 2), theme.GOLD, theme.PANEL)
        ui.icon("hourglass", picture.center, 40)

    def _draw_report(self, ui: Ui, report: Report) -> None:
        draw_verdict(ui, report, theme.BODY)
        good = report.findings[0].kind is Kind.GOOD
        other, again, done = columns(theme.FOOTER, 3, 20, widest=340)
        ui.button(other, "Another microphone", self._choose_again, icon="microphone")
        ui.button(again, "Check again", self._start, icon="ear", primary=not good)
        ui.button(done, "Done", self.back, icon="tick", primary=good)


def _draw_word(ui: Ui, area: FRect, word: str, understood: bool) -> None:
    ui.canvas.box(area, theme.GOOD if understood else theme.CREAM, shadow=True)
    picture, name = split_top(area.inflate(-16, -24), -40, 0)
    if word in AISLES:
        ui.canvas.text(str(AISLES.index(word) + 1), picture, 100, theme.INK, bold=True)
    else:
        ui.icon("cart", picture.center, 100)
    ui.canvas.text(word, name, theme.LARGE - 2, theme.INK)
    if understood:
        ui.icon("tick", (area.right - 24, area.top + 24), 44)
