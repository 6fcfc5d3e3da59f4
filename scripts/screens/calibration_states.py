"""The microphone check, from the list to each kind of verdict."""

from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import Mock

from voicegame.audio.calibration.check import MicrophoneCheck, Step
from voicegame.audio.calibration.directions import Bearing, Directions
from voicegame.audio.calibration.echo import Echo
from voicegame.audio.calibration.measures import Measures
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.tryout import Tryout
from voicegame.audio.capture.backend import Device
from voicegame.audio.capture.microphone import Microphone
from voicegame.audio.channels import Fault
from voicegame.rules.checkout import CALLS
from voicegame.ui.screens.calibration.screen import CalibrationScreen

from .stage import Stage

FINE = Measures(-62, -61, music=False, calls=7, call_db=-18, clipped=0.002, bandwidth=8000)
GOOD = Report(FINE, CALLS, CALLS, chirped=True, echo=Echo(0.07, -45))
LEFT, RIGHT = Bearing(-1e-4, 0), Bearing(1e-4, 0)
VERDICTS = {
    "good": GOOD,
    "directions": replace(GOOD, directions=Directions.TOLD, sides=(LEFT, RIGHT)),
    "no-directions": replace(GOOD, directions=Directions.ALIKE, sides=(LEFT, LEFT)),
    "missed": replace(GOOD, understood=["one"] * 7, retried=CALLS[1:]),
    "bad-channel": replace(GOOD, channels=(Fault.HISSING, None)),
    "clipped": replace(GOOD, measures=replace(FINE, call_db=-2, clipped=0.2)),
    "silent": replace(GOOD, measures=Measures(-120, -120, False, 0, -120, 0, None)),
    "many-faults": replace(
        GOOD,
        measures=replace(FINE, din_db=-50, music=True, call_db=-42, bandwidth=4000),
        understood=CALLS[:4],
    ),
}
DEVICES = {
    Device(1, "Built-in Microphone", 1, True): GOOD,
    Device(2, "Microphone Array (USB Webcam C920)", 2, False): VERDICTS["directions"],
    Device(3, "Headset (Hands-Free)", 1, False): VERDICTS["many-faults"],
    Device(4, "Line In", 2, False): None,
}


def states(stage: Stage) -> Iterator[str]:
    screen = CalibrationScreen(stage.evening)
    stage.stack.push(screen)
    yield "calibration-no-microphone"
    screen.check = check = MicrophoneCheck(CALLS, lambda _: None)
    yield "calibration-quiet"
    check.understood = list(CALLS[:3])
    for step, sides in ((Step.SHOUT, 0), (Step.AGAIN, 0), (Step.RIGHT, 1), (Step.CHIRP, 2)):
        check.step, check.sides = step, [LEFT, RIGHT][:sides]
        yield f"calibration-{step.value}"
    screen.check = None
    screen.tryout = tryout = Tryout(Mock(Microphone), list(DEVICES), lambda: check)
    yield "calibration-each"
    tryout.stop()
    tryout.reports.update(DEVICES)
    yield "calibration-comparison"
    for name, screen.report in VERDICTS.items():
        yield f"calibration-{name}"
