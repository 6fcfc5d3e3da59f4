"""`voicegame calibrate`: checks a microphone, or judges a recording."""

import argparse
import contextlib
import dataclasses
import itertools
import sys
import time
from collections.abc import Callable

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, Samples
from voicegame.audio.calibration.check import MicrophoneCheck, Step
from voicegame.audio.calibration.directions import Directions, differing_pair
from voicegame.audio.calibration.measures import measure, split_recording
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.tryout import TO_OPEN, Tryout, recommended, worth_trying
from voicegame.audio.capture.microphone import Microphone
from voicegame.audio.channels import channel_faults
from voicegame.audio.conditioning import joined, mono
from voicegame.audio.files.sources import read_blocks
from voicegame.audio.hush import hushed
from voicegame.cli.check_report import describe
from voicegame.cli.devices import device_lines
from voicegame.cli.model import load_model, model_for_terminal
from voicegame.cli.terminal import LiveLevel, is_interactive, single_keys
from voicegame.decks.reading import load_deck
from voicegame.errors import UserError
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.words import deck_vocabulary, known_part
from voicegame.rules.checkout import CALLS
from voicegame.storage import notices
from voicegame.storage.calibrations import save_calibration
from voicegame.storage.model import find_model
from voicegame.storage.settings import load_settings, save_settings

SHORTEST_RECORDING, LONGEST_RECORDING = 1, 120
ANNOUNCEMENTS = {
    Step.QUIET: "Stay quiet for three seconds...",
    Step.SHOUT: "Now shout as in a game, with a pause after each: {words}",
    Step.AGAIN: "Once more: {words}",
    Step.LEFT: "Lean or step to the left of the laptop, and shout any word.",
    Step.RIGHT: "Now one from the right.",
    Step.CHIRP: "Quiet again: the speakers play a chirp...",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--device", help="the microphone's number, or part of its name")
    source.add_argument("--each", action="store_true", help="try each microphone, keep the best")
    source.add_argument(
        "--audio", metavar="FILE", help="judge a recording: a few quiet seconds, then some calls"
    )


def run(options: argparse.Namespace) -> int:
    if options.audio is not None:
        print(describe(_judge_recording(options.audio, options.model)))
        return 0
    with contextlib.closing(open_chosen_microphone(options.device)) as microphone:
        if not microphone.wait_until_open(TO_OPEN) and len(microphone.devices) < 2:
            raise UserError(microphone.trouble or "The microphone does not answer.")
        model = _model_if_any(options.model)
        picks = options.device is None and not options.each and is_interactive()
        if picks and not _pick(microphone):
            print("Skipped. The game also works without a calibration.")
        elif options.each:
            _check_each(_Checker(microphone, model))
        else:
            _check_one(_Checker(microphone, model), chosen=picks or options.device is not None)
    for notice in notices.take():
        print(notice, file=sys.stderr)
    return 0


def open_chosen_microphone(device: str | None) -> Microphone:
    """The one named, else the one in the settings if it is there, else the system's default."""
    if device is not None:
        return Microphone(device)
    try:
        return Microphone(load_settings().device)
    except UserError:
        print(f"{load_settings().device} is not plugged in; using the default.", file=sys.stderr)
        return Microphone()


def _model_if_any(explicit: str | None) -> SpeechModel | None:
    """A wrong model is an error, but levels can be judged where none can be downloaded."""
    path = find_model(explicit)
    try:
        path = path or model_for_terminal(explicit)
    except UserError as error:
        print(f"{error}\nGoing on without checking the words.", file=sys.stderr)
        return None
    return load_model(path)


def _listener(model: SpeechModel | None, vocabulary: Vocabulary) -> Listener | None:
    known = known_part(vocabulary, model.knows) if model else None
    return Listener(model, known) if model and known and known.words else None


def _judge_recording(path: str, explicit_model: str | None) -> Report:
    most = LONGEST_RECORDING * RATE // BLOCK_FRAMES
    blocks = list(itertools.islice(read_blocks(path, keep_channels=True), most))
    if len(blocks) * BLOCK_FRAMES < SHORTEST_RECORDING * RATE:
        raise UserError(f"{path} is too short. Record three quiet seconds and then a few calls.")
    if len(blocks) == most:
        print(f"Judging the first {LONGEST_RECORDING} seconds.", file=sys.stderr)
    games = (checkout_vocabulary(), deck_vocabulary(load_deck("farm")))
    both = Vocabulary(games[0].words + games[1].words, games[0].lead_ins + games[1].lead_ins)
    understood = None
    if listener := _listener(_model_if_any(explicit_model), both):
        reports = [*map(listener.feed, blocks), listener.finish()]
        understood = [call.word for heard in reports for call in heard.calls]
    sound = joined(blocks)
    return Report(
        measure(*split_recording(mono(sound))),
        understood,
        channels=channel_faults(sound),
        directions=Directions.UNTESTED if differing_pair(sound) else Directions.NONE,
    )


def _pick(microphone: Microphone) -> bool:
    """Let the user try microphones, and say whether they took one."""
    devices, live, number = microphone.devices, LiveLevel(), ""
    print("Microphones:", *device_lines(devices), sep="\n")
    print("Say something: the bar should move. Type a number to try another microphone.")
    print("Enter takes this one, Esc skips the check.")
    if worth_trying(devices)[1:]:
        print("To have the best one found for you, run this again with --each.")
    with single_keys() as typed:
        while True:
            microphone.read(0.02)
            live.show(microphone.level, microphone.trouble or microphone.name)
            keys = typed()
            for digit in filter(str.isdecimal, "" if keys.startswith("\x1b") else keys):
                by_number = {str(device.number): device for device in devices}
                number = number + digit if number + digit in by_number else digit
                if number in by_number:
                    microphone.switch(by_number[number].name)
            if keys.endswith(("\n", "\r")) or keys in ("\x1b", "q"):
                live.say("")
                return keys.endswith(("\n", "\r"))


class _Checker:
    """The terminal's side of a check: it listens, plays the chirp, and says what to do."""

    def __init__(self, microphone: Microphone, model: SpeechModel | None) -> None:
        from voicegame.ui.sound.sounds import Sounds  # the game's own, so the trip is the real one

        with hushed():
            self._sounds = Sounds()
        self.microphone, self.live = microphone, LiveLevel()
        self._model = model
        self._listener: Listener | None = None
        self._announced: tuple[MicrophoneCheck, Step] | None = None
        self._began = 0.0

    def new_check(self) -> MicrophoneCheck:
        self.live.say(f"Checking {self.microphone.name}. Ctrl-C stops.")
        self._listener, self._began = _listener(self._model, checkout_vocabulary()), self._now()
        return MicrophoneCheck(CALLS, self._play, recognising=self._listener is not None)

    def listen(
        self, check: MicrophoneCheck | None, feed: Callable[[Block, list[str]], None]
    ) -> None:
        """Give `feed` the next block, with the words that were recognised in it."""
        if check and (check, check.step) != self._announced:
            self._announced = check, check.step
            self.live.say(ANNOUNCEMENTS[check.step].format(words=", ".join(check.missed)))
        if (block := self.microphone.read(0.1)) and block.start >= self._began:
            listens = check and check.step in (Step.QUIET, Step.SHOUT, Step.AGAIN)
            calls = self._listener.feed(block).calls if self._listener and listens else ()
            feed(block, [call.word for call in calls])
        understood = check.understood[-len(CALLS) :] if check else ()
        self.live.show(self.microphone.level, ", ".join(understood))

    def _now(self) -> float:
        return self.microphone.time_at(time.perf_counter())

    def _play(self, samples: Samples) -> float | None:
        return self._now() if self._sounds.play_samples(samples) else None


def _check_one(checker: _Checker, chosen: bool) -> None:
    microphone = checker.microphone
    if not microphone.wait_until_open(TO_OPEN):
        raise UserError(microphone.trouble or "The microphone does not answer.")
    check = checker.new_check()
    while check.report is None:
        if microphone.interrupted and not check.calls:
            checker.live.say("")
            raise UserError(f"{microphone.trouble} Then run this again.")
        checker.listen(check, check.feed)
    checker.live.say("Done.")
    print(f"\n{describe(check.report)}\n")
    if _save(microphone.name, check.report):
        _use(microphone.choice if chosen else load_settings().device)


def _check_each(checker: _Checker) -> None:
    microphone = checker.microphone
    tryout = Tryout(microphone, worth_trying(microphone.devices), checker.new_check)
    while tryout.device:
        checker.listen(tryout.check, tryout.feed)
    checker.live.say("Done.")
    for device, report in tryout.reports.items():
        print(f"\n{device.name}\n{describe(report) if report else '  It gives no sound.'}")
        if report:
            _save(device.name, report)
    if best := recommended(tryout.reports):
        _use(best.choice)
        print(f"\nRecommended: {best.name}. The game will use it.")
    else:
        print("\nNo microphone heard a call, so none is recommended.")


def _save(name: str, report: Report) -> bool:
    saved = report.calibration is not None and save_calibration(name, report.calibration)
    print(f"Saved for {name}." if saved else "Nothing was saved.")
    return saved


def _use(choice: str | None) -> None:
    settings = load_settings()
    save_settings(dataclasses.replace(settings, device=choice, microphone_check_offered=True))
