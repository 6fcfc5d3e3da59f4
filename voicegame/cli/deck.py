"""`voicegame deck`: writes a starter deck, or checks one."""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from voicegame.cli.model import load_model, model_for_terminal
from voicegame.decks import album, check
from voicegame.decks.cards import Card
from voicegame.decks.grid import Problem, quoted
from voicegame.decks.photos import undrawn_parts
from voicegame.decks.reading import Draft, by_row, read_deck
from voicegame.errors import UserError
from voicegame.games.wording import counted
from voicegame.match.spoken import ways_to_say
from voicegame.rules.deck import COLOURS, Deck, Item, Topic
from voicegame.session.own_deck import choices_of, source_of
from voicegame.storage.decks import Entry, load_shelf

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
        action.add_argument("file", metavar="FILE", help="a word list, a CSV file or a workbook")
        if name == "check":
            action.add_argument(
                "--json", action="store_true", help="print the cards, problems and warnings as JSON"
            )
        action.add_argument(
            "--model", metavar="DIR", default=argparse.SUPPRESS, help="a small Vosk model's folder"
        )


def run(options: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has emoji.
    if options.action == "new":
        _write_starter(Path(options.file))
    else:
        _check(options.file, options.model, options.json)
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


def _check(file: str, model_folder: str | None, as_json: bool) -> None:
    try:
        draft = read_deck(file, choices_of(load_shelf().get(source_of(file), Entry())))
    except UserError as error:
        if as_json:
            _print_json([], [Problem(str(error))])
        raise
    problems = by_row([*draft.problems, *_picture_problems(draft), *_by_ear(draft, model_folder)])
    faults = [str(problem) for problem in problems if not problem.warning]
    if as_json:
        _print_json([card for card in draft.cards if card.playable], problems)
    else:
        _print_deck(draft, problems)
    if faults:
        sys.stdout.flush()
        raise UserError("\n  ".join([f"{file} has {counted(len(faults), 'problem')}:", *faults]))


def _by_ear(draft: Draft, model_folder: str | None) -> list[Problem]:
    try:
        knows = load_model(model_for_terminal(model_folder)).knows
    except UserError as error:
        return [Problem(f"the words were not checked. {error}"), *check.alike_words(draft)]
    if foreign := check.not_english(draft.cards, knows):
        return [foreign]
    return [*check.alike_words(draft), *check.unknown_words(draft.cards, knows)]


def _print_json(cards: Sequence[Card], problems: Sequence[Problem]) -> None:
    names = ways_to_say(Deck("", (Topic("", tuple(card.item for card in cards)),)))
    report = {
        "cards": [
            {
                "word": card.item.word,
                "topic": card.topic,
                "also": names[card.item.word][1:],
                "clue": card.item.clue,
            }
            for card in cards
        ],
        "problems": [str(problem) for problem in problems if not problem.warning],
        "warnings": [str(problem) for problem in problems if problem.warning],
    }
    print(json.dumps(report))


def _print_deck(draft: Draft, problems: Sequence[Problem]) -> None:
    decks = [draft.deck(n) for n in range(len(draft.parts))]
    for n, deck in enumerate(decks, 1):
        if len(decks) > 1:
            print(f"Part {n} of {len(decks)}")
        for topic, colour in zip(deck.topics, COLOURS, strict=False):
            print(topic.name + f" ({colour})" * (topic.name.lower() != colour))
            _list(topic.items)
    if not decks:
        _list([card.item for card in draft.cards if card.playable])
    for problem in (problem for problem in problems if problem.warning):
        print(f"Warning, {problem}")
    if all(problem.warning for problem in problems):
        topics, cards = sum(len(d.topics) for d in decks), sum(len(d.items) for d in decks)
        in_parts = f", in {len(decks)} parts" * (len(decks) > 1)
        print(f"Ready to play: {topics} topics, {cards} cards{in_parts}.")


def _picture_problems(draft: Draft) -> Iterator[Problem]:
    """Draw each picture file as the game would, which finds damage that its header hides."""
    for card in draft.cards:
        if not album.is_file(card.item.picture):
            continue
        from voicegame.ui.drawing.pictures import picture  # pygame is slow to load

        file = album.decoded(card.item.picture)
        if picture(card.item.picture, 1) is None:
            trouble = file.trouble or "is damaged or blank. Save it again as a PNG."
            yield check.picture_problem(card, trouble)
        elif isinstance(file.picture, bytes) and (parts := undrawn_parts(file.picture)):
            trouble = f"uses {', '.join(parts)}, which the game cannot draw. Export it as a PNG."
            yield check.picture_problem(card, trouble, warning=True)


def _list(items: Sequence[Item]) -> None:
    for item in items:
        names = quoted(item.written)[1:-1]
        names += f" (also {', '.join(item.also)})" * bool(item.also)
        names += f" (sounds like {item.sounds_like})" * bool(item.sounds_like)
        shown = [quoted(Path(item.picture).name)[1:-1]] * bool(item.picture)
        shown += [f"clue: {quoted(clue)}" for clue in item.clue.splitlines()]
        print(f"  {names:<44}  {', '.join(shown) or 'no picture: shows its word'}")
