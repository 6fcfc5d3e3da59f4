"""`voicegame listen`: prints the calls that the game's own listener hears."""

import argparse
import contextlib
import sys
from collections.abc import Collection, Iterator

from voicegame.audio.blocks import EndOfAudio, Source
from voicegame.audio.files.sources import open_audio
from voicegame.cli import callers, enrolment
from voicegame.cli.model import load_model, model_for_terminal
from voicegame.decks.reading import load_deck
from voicegame.errors import UserError
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.calls import Call
from voicegame.hearing.listener import Listener
from voicegame.hearing.pace import TOO_SLOW, Pace
from voicegame.hearing.speakers.table import fit_voices
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.news import json_line
from voicegame.match.words import deck_vocabulary
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.settings import load_settings

MOST_SPELLINGS = 1000
OPEN_SECONDS = 5
READ_SECONDS = 0.25  # short, so that Ctrl-C is seen while nothing arrives


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--words",
        required=True,
        help='what to listen for, such as "one,two,check out"; rooster|cockerel is one word',
    )
    callers.add_caller_arguments(parser, "a recording in place of the microphone")
    parser.add_argument("--json", action="store_true", help="print a JSON line for each call")


def run(options: argparse.Namespace) -> int:
    vocabulary = parse_words(options.words)
    owners = callers.channel_players(options.channels)
    with contextlib.ExitStack() as stack:
        source: Source | None = None
        if options.audio is not None:  # a wrong file is named before any wait for the model
            source = open_audio(options.audio, keep_channels=True)
            stack.callback(source.close)
            callers.check_channels(owners, source.channels)
        enrolled = enrolment.enrolled_calls(options.enroll, owners)
        model = load_model(model_for_terminal(options.model))
        _check_known(vocabulary, model)
        voices = (
            fit_voices(enrolment.voice_samples(enrolled, model, vocabulary)) if enrolled else None
        )
        call_db = None
        if source is None:  # the microphone opens last, or it would overflow while all that loads
            from voicegame.audio.capture.microphone import Microphone

            device = options.device or load_settings().device
            source = microphone = Microphone(device, len(owners))
            stack.callback(source.close)
            if not microphone.wait_until_open(OPEN_SECONDS):
                raise UserError(microphone.trouble or "The microphone does not answer.")
            callers.check_channels(owners, source.channels)
            if calibration := load_calibration(microphone.name):
                call_db = calibration.call_db
            print("Listening. Ctrl-C stops.", file=sys.stderr)
        listener = Listener(model, vocabulary, voices, owners, call_db)
        for call in _calls(listener, source, options.audio):
            print(_as_json(call) if options.json else _as_text(call), flush=True)
    return 0


def parse_words(text: str) -> Vocabulary:
    """Read `--words`. Raises `UserError` for an empty list, or a spelling that two words share."""
    words: list[Word] = []
    owner: dict[str, str] = {}
    for entry in text.split(","):
        spellings = [spelling.strip() for spelling in entry.split("|") if spelling.strip()]
        if not spellings:
            continue
        for spelling in spellings:
            if owner.setdefault(" ".join(spelling.lower().split()), spellings[0]) != spellings[0]:
                raise UserError(f'--words has "{spelling}" twice. Name each word once.')
        words.append(Word(spellings[0], tuple(spellings[1:])))
    if not words:
        raise UserError('--words is empty. Name some, such as --words "one,two,check out".')
    if len(owner) > MOST_SPELLINGS:
        raise UserError(f"--words has {len(owner)} words. The most is {MOST_SPELLINGS}.")
    return Vocabulary(tuple(words), _lead_ins(owner))


def _lead_ins(spellings: Collection[str]) -> tuple[str, ...]:
    """Those of the game that these words belong to: "aisle four", or else "a horse"."""
    checkout = checkout_vocabulary()
    if any(word.name in spellings for word in checkout.words):
        return checkout.lead_ins
    return deck_vocabulary(load_deck("farm")).lead_ins


def _check_known(vocabulary: Vocabulary, model: SpeechModel) -> None:
    spellings = [spelling for word in vocabulary.words for spelling in word.spellings]
    if unknown := [f'"{spelling}"' for spelling in spellings if not model.knows(spelling)]:
        raise UserError(
            f"The speech model does not know {', '.join(unknown)}. Check the spelling, write "
            "numbers in letters, or split a long word in two."
        )


def _calls(listener: Listener, source: Source, audio: str | None) -> Iterator[Call]:
    told, pace = None, Pace(yields=audio is None)
    while True:
        try:
            block = source.read(READ_SECONDS)
        except EndOfAudio:
            yield from listener.finish().calls
            return
        # A microphone never ends or raises; it says what is wrong and keeps trying.
        trouble = getattr(source, "trouble", None) or (
            pace.trouble if audio in (None, "-") else None
        )
        if trouble != told:
            mended = "It has caught up." if told == TOO_SLOW else "The microphone is back."
            print(f"voicegame: {trouble or mended}", file=sys.stderr)
            told = trouble
        if block is not None:
            yield from pace.feed(listener, block).calls


def _as_json(call: Call) -> str:
    fields = ("word", "start", "end", "decided_at", "player", "likeliest", "confidence")
    return json_line({name: getattr(call, name) for name in fields})


def _as_text(call: Call) -> str:
    caller = call.player or f"{call.likeliest or ''}?"
    return f"{call.start:8.2f} s  {call.word:<14} {caller:<12} {call.confidence:4.0%}"
