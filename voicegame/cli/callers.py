"""The options of `listen` and `play` that say where the sound comes from, and who is calling."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.audio.files.sources import read_blocks
from voicegame.errors import UserError
from voicegame.hearing.detection.clip import Clip
from voicegame.hearing.enrolment import clips_of_calls, voice_of
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter
from voicegame.match.words import known_part


def add_caller_arguments(parser: argparse.ArgumentParser, about_audio: str) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--audio", metavar="FILE", help=f"{about_audio}; - is raw 16-bit mono at 16 kHz on stdin"
    )
    source.add_argument("--device", help="the microphone's number, or part of its name")
    parser.add_argument(
        "--enroll",
        action="append",
        default=[],
        metavar="NAME=FILE",
        help="a recording of one player calling about a dozen words, with pauses; repeat for each",
    )
    parser.add_argument(
        "--channels",
        metavar="NAME,NAME,...",
        help="the player on each channel of the file or device; leave a name out to skip a channel",
    )


def enrolled_calls(
    enrolments: Sequence[str], owners: Sequence[str | None] = ()
) -> dict[str, list[Clip]]:
    """Read each `NAME=FILE` into clips of that player's calls. A name may have several."""
    calls: dict[str, list[Clip]] = {}
    for enrolment in enrolments:
        name, _, file = enrolment.partition("=")
        if not name.strip() or not file:
            raise UserError(f'--enroll takes NAME=FILE, such as Red=red.wav, not "{enrolment}".')
        sound = _read(Path(file).expanduser(), keep_channels=True)
        if sound.shape[1] < len(owners):  # other microphones than the table's teach no place
            sound = _read(Path(file).expanduser(), keep_channels=False)
        found = clips_of_calls(sound, owners)
        if not found:
            raise UserError(
                f"No calls were heard in {file}. Record {name.strip()} calling about a dozen "
                "words, with a pause after each."
            )
        calls.setdefault(name.strip(), []).extend(found)
    return calls


def _read(path: Path, keep_channels: bool) -> Samples:
    blocks = [block.samples for block in read_blocks(path, keep_channels)]
    return np.concatenate(blocks) if blocks else np.zeros((0, 1), np.float32)


def voice_samples(
    calls: Mapping[str, Sequence[Clip]], model: SpeechModel | None, vocabulary: Vocabulary
) -> dict[str, list[bytes]]:
    """Describe each player's calls. With a model, the legal words among them become templates."""
    spotter = Spotter(model, known_part(vocabulary, model.knows)) if model and calls else None
    return {name: [voice_of(clip, spotter) for clip in own] for name, own in calls.items()}


def channel_players(names: str | None) -> tuple[str | None, ...]:
    """Read `--channels`: each channel's player, or None for a channel that nobody uses."""
    if names is None:
        return ()
    players = tuple(name.strip() or None for name in names.split(","))
    named = [player for player in players if player]
    if not named:
        raise UserError("--channels takes a name for each channel, such as Red,Blue.")
    if twice := next((player for player in named if named.count(player) > 1), None):
        raise UserError(f'--channels names "{twice}" twice. Give each player one channel.')
    return players


def check_channels(players: Sequence[str | None], channels: int) -> None:
    if len(players) > channels:
        raise UserError(
            f"--channels names {len(players)} channels, but the sound has only {channels}. "
            "Use a recording or a device with a channel for each player."
        )
