"""The microphone check, from the list to each kind of verdict."""

from collections.abc import Iterator
from dataclasses import replace

from voicegame.audio.calibration.check import MicrophoneCheck, Step
from voicegame.audio.calibration.echo import Echo
from voicegame.audio.calibration.measures import Measures
from voicegame.audio.calibration.verdict import Report
from voicegame.rules.checkout import CALLS
from voicegame.ui.screens.calibration.screen import CalibrationScreen

from .stage import Stage

GOOD = Measures(-62, -61, music=False, calls=7, call_db=-18, clipped=0.002, bandwidth=8000)
VERDICTS = {
    "good": GOOD,
    "clipped": replace(GOOD, call_db=-2, clipped=0.2),
    "silent": replace(GOOD, noise_db=-120, din_db=-120, calls=0, call_db=-120),
    "many-faults": replace(GOOD, din_db=-50, music=True, call_db=-42, bandwidth=4000),
}


def states(stage: Stage) -> Iterator[str]:
    screen = CalibrationScreen(stage.evening)
    stage.stack.push(screen)
    yield "calibration-no-microphone"
    screen.check = check = MicrophoneCheck(CALLS, lambda _: None)
    yield "calibration-quiet"
    check.step, check.understood = Step.SHOUT, list(CALLS[:3])
    yield "calibration-shout"
    for name, measures in VERDICTS.items():
        check.report = Report(measures, CALLS, CALLS, chirped=True, echo=Echo(0.07, -45))
        yield f"calibration-{name}"
