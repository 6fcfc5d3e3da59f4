"""Records as CSV that a spreadsheet opens without running anything in it."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from typing import TextIO

from voicegame.storage.profiles import Profile
from voicegame.storage.records import rounds_of

COLUMNS = ("player", "time", "game", "mode", "level", "card", "right", "reaction_ms", "streak")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def write_csv(profiles: Iterable[Profile], file: TextIO) -> int:
    """Write a row for each round that counts in these players' accuracy, and return how many."""
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    count = 0
    for profile in profiles:
        player = as_text(profile.label)
        for played in rounds_of(profile.id):
            if not played.counts:
                continue
            count += 1
            when = datetime.fromtimestamp(played.at).isoformat(" ", "seconds")
            what = as_text(played.game), as_text(played.mode), played.level, as_text(played.card)
            reaction = "" if played.reaction is None else round(played.reaction * 1000)
            writer.writerow((player, when, *what, int(played.right), reaction, played.streak))
    return count


def printable(text: str) -> str:
    """Replace what could steer a terminal, break a row or fail to encode."""
    return _UNPRINTABLE.sub(" ", text)


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet could take for a formula."""
    cell = printable(cell)
    # NFKC, because some spreadsheets take the full-width signs too.
    risky = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
