"""Parses the command line and runs one command."""

import argparse
import gc
import importlib
import sys
from collections.abc import Callable, Sequence

from voicegame.cli.streams import guarded_streams
from voicegame.errors import UserError
from voicegame.version import VERSION

# Each is a module here with `add_arguments(parser)` and `run(options) -> int`. Only the one that
# is asked for is imported, so that a command that needs no window never loads pygame.
COMMANDS = {
    "play": "play a game (the default opens the menu)",
    "practice": "practise alone against the clock",
    "demo": "watch the game play itself, with synthetic voices",
    "calibrate": "check and set up the microphone",
    "devices": "list the microphones",
    "doctor": "check model, audio and display, for a bug report",
    "listen": "print the calls heard on a microphone or in a file",
    "stats": "print or export your progress",
    "deck": "start or check a deck of your own",
}
OWN_OPTIONS = ("-h", "--help", "--version")
INTERRUPTED = 130


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    arguments = list(arguments)
    named = next((word for word in arguments if word in COMMANDS), None)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in OWN_OPTIONS):
        # `--model DIR demo` means `demo --model DIR`, and options alone mean `play`.
        if named:
            arguments.remove(named)
        arguments.insert(0, named or "play")
    parser = argparse.ArgumentParser(
        prog="voicegame", description="A party game played by shouting at one laptop."
    )
    parser.add_argument("--version", action="version", version=f"voicegame {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == arguments[0]:
            module = importlib.import_module(f"voicegame.cli.{name}")
            command.add_argument("--model", metavar="DIR", help="the folder of a small Vosk model")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(arguments)


def _parse_at_launch() -> argparse.Namespace:
    """Modules are never garbage, so the collector need not go through them, now or in a round."""
    gc.disable()
    try:
        return parse(sys.argv[1:])
    finally:
        gc.freeze()
        gc.enable()


def _print_error(message: str) -> None:
    print(f"voicegame: {message}", file=sys.stderr)


def main(
    arguments: Sequence[str] | None = None, complain: Callable[[str], None] = _print_error
) -> int:
    with guarded_streams():
        try:
            try:
                options = _parse_at_launch() if arguments is None else parse(arguments)
                return int(options.run(options))
            finally:
                sys.stdout.flush()
        except UserError as error:
            complain(str(error))
            return 2
        except KeyboardInterrupt:
            return INTERRUPTED
        except BrokenPipeError:  # the reader has all that it wants
            return 0
