"""`voicegame deck`: writes a starter deck, or checks one."""

import argparse
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from voicegame.cli.model import model_for_terminal
from voicegame.decks.check import check_words
from voicegame.decks.pictures import read_picture, undrawn_parts
from voicegame.decks.reading import DeckFile, Problem, by_row, quoted, read_deck
from voicegame.errors import UserError
from voicegame.games.wording import counted
from voicegame.hearing.words.model import SpeechModel
from voicegame.rules.deck import COLOURS, Deck

STARTER = """\
topic,word,also,picture
Pets,dog,puppy,🐕
Pets,cat,kitten|kitty,🐈
Pets,hamster,,🐹
Pets,goldfish,fish,🐠
Food,pizza,,🍕
Food,banana,,🍌
Food,ice cream,,🍦
Food,cookie,biscuit,🍪
Sky,sun,sunshine,☀️
Sky,cloud,,☁️
Sky,rainbow,,🌈
Sky,thunder,,
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, dest="action", metavar="ACTION")
    for name, summary in (
        ("new", "write a small deck to edit in a spreadsheet"),
        ("check", "list a deck as it is understood, and name its problems"),
    ):
        action = actions.add_parser(name, help=summary, description=summary)
        action.add_argument("file", metavar="FILE", help="the deck's CSV file")
        action.add_argument(
            "--model", metavar="DIR", default=argparse.SUPPRESS, help="a small Vosk model's folder"
        )


def run(options: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has emoji.
    if options.action == "new":
        _write_starter(Path(options.file))
    else:
        _check(options.file, options.model)
    return 0


def _write_starter(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise UserError(f"{path} exists already, and was left as it is. Choose another name.")
    created = False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
        with path.open("x", encoding="utf-8-sig", newline="\r\n") as file:
            created = True
            file.write(STARTER)
    except OSError as error:
        if created:
            path.unlink(missing_ok=True)
        raise UserError(
            f"{path} cannot be written ({error.strerror}). Choose another folder."
        ) from error
    print(f"Wrote {path}. Edit it in a spreadsheet, save it as 'CSV UTF-8', and then run:")
    print(f'  voicegame deck check "{path}"\n  voicegame --deck "{path}"')


def _check(file: str, model_folder: str | None) -> None:
    found = read_deck(file)
    problems = [*found.problems, *_picture_problems(found)]
    try:
        model = SpeechModel(model_for_terminal(model_folder))
    except UserError as error:
        problems.append(Problem(f"the words were not checked. {error}"))
    else:
        problems += check_words(found.deck, model, found.rows)
    for line in _listing(found.deck):
        print(line)
    for problem in by_row(problem for problem in problems if problem.warning):
        print(f"Warning, {problem}")
    if faults := by_row(problem for problem in problems if not problem.warning):
        sys.stdout.flush()
        count = counted(len(faults), "problem")
        raise UserError("\n  ".join([f"{file} has {count}:", *map(str, faults)]))
    print(f"Ready to play: {len(found.deck.topics)} topics, {len(found.deck.items)} cards.")


def _picture_problems(found: DeckFile) -> Iterator[Problem]:
    """Draw each picture file as the game would, which finds damage that its header hides."""
    for item in found.deck.items:
        path, row = Path(item.picture), found.rows[item.word]
        if not path.is_absolute():
            continue
        from voicegame.ui.drawing.pictures import picture  # pygame is slow to load

        if picture(item.picture, 1) is None:
            message = (
                f"the picture {quoted(path.name)} is damaged or blank. Save it again as a PNG."
            )
            yield Problem(message, row)
        elif parts := undrawn_parts(read_picture(path)):
            message = (
                f"the picture {quoted(path.name)} uses {', '.join(parts)}, which the game cannot "
                "draw. Export it as a PNG."
            )
            yield Problem(message, row, warning=True)


def _listing(deck: Deck) -> Iterator[str]:
    for number, topic in enumerate(deck.topics):
        yield f"{topic.name} ({COLOURS[number] if number < len(COLOURS) else 'one too many'})"
        for item in topic.items:
            names = item.word + (f" (also {', '.join(item.also)})" if item.also else "")
            picture = quoted(Path(item.picture).name)[1:-1] or "no picture: shows its word"
            yield f"  {names:<44}  {picture}"
