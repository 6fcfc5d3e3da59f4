"""`voicegame calibrate`: checks a microphone, or judges a recording."""

import argparse
import contextlib
import dataclasses
import itertools
import sys
import textwrap
import time
from collections.abc import Iterator

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Samples
from voicegame.audio.calibration.check import MicrophoneCheck, Step
from voicegame.audio.calibration.directions import tells_directions
from voicegame.audio.calibration.measures import measure, split_recording
from voicegame.audio.calibration.verdict import SILENT_DB, Report, voice_processing_tip
from voicegame.audio.capture.microphone import FIRST_SOUND, Microphone
from voicegame.audio.conditioning import mono
from voicegame.audio.files.sources import read_blocks
from voicegame.audio.hush import hushed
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
DIRECTIONS = {
    True: "can tell directions, so it helps if players sit apart",
    False: "cannot tell directions; players are told apart by voice",
}
ANNOUNCEMENTS = {
    Step.QUIET: "Stay quiet for three seconds...",
    Step.SHOUT: f"Now shout as in a game, with a pause after each: {', '.join(CALLS)}",
    Step.CHIRP: "Quiet again: the speakers play a chirp...",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--device", help="the microphone's number, or part of its name")
    source.add_argument(
        "--audio", metavar="FILE", help="judge a recording: a few quiet seconds, then some calls"
    )


def run(options: argparse.Namespace) -> int:
    if options.audio is not None:
        print(_describe(_judge_recording(options.audio, options.model)))
        return 0
    with contextlib.closing(open_chosen_microphone(options.device)) as microphone:
        if not microphone.wait_until_open(FIRST_SOUND + 2) and len(microphone.devices) < 2:
            raise UserError(microphone.trouble or "The microphone does not answer.")
        model = _model_if_any(options.model)
        picks = options.device is None and is_interactive()
        if picks and not _pick(microphone):
            print("Skipped. The game also works without a calibration.")
            return 0
        report = _check(microphone, model)
    print(f"\n{_describe(report)}\n")
    _save(microphone, report, chosen=picks or options.device is not None)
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
    channels = np.concatenate([block.samples for block in blocks])
    measures = measure(*split_recording(mono(channels)))
    return Report(measures, understood, directions=tells_directions(channels))


def _pick(microphone: Microphone) -> bool:
    """Let the user try microphones, and say whether they took one."""
    devices, live, number = microphone.devices, LiveLevel(), ""
    print("Microphones:", *device_lines(devices), sep="\n")
    print("Say something: the bar should move. Type a number to try another microphone.")
    print("Enter takes this one, Esc skips the check.")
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


def _check(microphone: Microphone, model: SpeechModel | None) -> Report:
    from voicegame.ui.sound.sounds import Sounds  # the game's own, so the trip is the real one

    if not microphone.wait_until_open(FIRST_SOUND + 2):
        raise UserError(microphone.trouble or "The microphone does not answer.")
    with hushed():
        sounds, live = Sounds(), LiveLevel()

    def play(samples: Samples) -> float | None:
        return microphone.time_at(time.perf_counter()) if sounds.play_samples(samples) else None

    listener = _listener(model, checkout_vocabulary())
    check = MicrophoneCheck(CALLS, play, recognising=listener is not None)
    live.say(f"Checking {microphone.name}. Ctrl-C stops.")
    began, announced = microphone.time_at(time.perf_counter()), None
    while check.report is None:
        if check.step is not announced:
            announced = check.step
            live.say(ANNOUNCEMENTS[check.step])
        if microphone.interrupted and not check.calls:
            live.say("")
            raise UserError(f"{microphone.trouble} Then run this again.")
        if (block := microphone.read(0.1)) and block.start >= began:
            calls = listener.feed(block).calls if listener and check.step is not Step.CHIRP else ()
            check.feed(block, [call.word for call in calls])
        live.show(microphone.level, ", ".join(check.understood[-len(CALLS) :]))
    live.say("Done.")
    return check.report


def _figures(report: Report) -> Iterator[tuple[str, str]]:
    measures = report.measures
    silent = measures.noise_db < SILENT_DB
    yield "Room noise", "none at all" if silent else f"{measures.noise_db:.0f} dBFS"
    if measures.calls:
        yield "Calls", f"{measures.calls}, at {measures.call_db:.0f} dBFS"
        if not silent:
            yield "Margin", f"{measures.margin_db:.0f} dB over the noise"
        yield (
            "Clipping",
            f"{measures.clipped:.0%} of samples" if measures.clipped > 0.01 else "none",
        )
        if measures.bandwidth:
            yield "Bandwidth", f"up to {measures.bandwidth / 1000:g} kHz, of the 8 that are used"
        yield "Directions", DIRECTIONS[report.directions]
        if report.understood is not None:
            yield "Understood", ", ".join(report.understood) or "no word of the game"
            if report.missed:
                yield "Missed", ", ".join(report.missed)
    if report.echo:
        yield "Round trip", f"{report.echo.round_trip * 1000:.0f} ms from speakers to microphone"
        yield "Own sounds", f"heard at {report.echo.level_db:.0f} dBFS"
    elif report.chirped:
        yield "Speakers", "not heard (off, or headphones), which does no harm"


def _describe(report: Report) -> str:
    figures = "\n".join(f"  {name:<12}{value}" for name, value in _figures(report))
    verdict = "\n".join(map(str, report.findings))
    tip = textwrap.fill(f"Tip: {voice_processing_tip()}", 79)
    return f"{figures}\n\n{verdict}" + (f"\n\n{tip}" if report.calibration else "")


def _save(microphone: Microphone, report: Report, chosen: bool) -> None:
    if report.calibration is None:
        print("Nothing was saved.")
    elif save_calibration(microphone.name, report.calibration):
        settings = load_settings()
        device = microphone.choice if chosen else settings.device
        save_settings(dataclasses.replace(settings, device=device, microphone_check_offered=True))
        print(f"Saved for {microphone.name}.")
    for notice in notices.take():
        print(notice, file=sys.stderr)
