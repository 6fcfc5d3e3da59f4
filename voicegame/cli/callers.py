"""The options of `listen` and `play` that say where the sound comes from, and who is calling."""

import argparse
from collections.abc import Sequence

from voicegame.errors import UserError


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
