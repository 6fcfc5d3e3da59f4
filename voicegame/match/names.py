"""A player's name, from whatever was typed."""

import unicodedata

from voicegame.match.seats import LONGEST_NAME

JOINER = "\u200d"
NON_JOINER = "\u200c"  # part of Persian spelling
_TAGS = range(0xE0020, 0xE0080)  # which spell the flag of Scotland
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)


def clean_name(typed: str) -> str:
    """Drop control characters and spare spaces, and cut it to length between two characters.

    An emoji or an accented letter that is made of several code points stays whole, or goes whole.
    """
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = "".join(each for each in spaced if each.isprintable() or _is_glue(each))
    name = " ".join(kept.split())
    end = LONGEST_NAME
    while 0 < end < len(name) and _continues(name[:end], name[end]):
        end -= 1
    name = name[:end].strip()
    return "" if all(_is_glue(each) or each == " " for each in name) else name


def while_typing(typed: str) -> str:
    """As `clean_name`, but a space at the end stays, since another word may follow."""
    name = clean_name(typed)
    return f"{name} " if typed.endswith(" ") and 0 < len(name) < LONGEST_NAME else name


def _is_glue(character: str) -> bool:
    return character in (JOINER, NON_JOINER) or ord(character) in _TAGS


def _continues(before: str, character: str) -> bool:
    if ord(character) in _FLAG_LETTERS:
        return sum(ord(each) in _FLAG_LETTERS for each in before) % 2 == 1
    is_mark = unicodedata.category(character).startswith("M") or ord(character) in _SKIN_TONES
    return is_mark or _is_glue(character) or before.endswith(JOINER)
