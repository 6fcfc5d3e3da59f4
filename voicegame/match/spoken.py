"""How a spelling is said in English. A form that is no word does no harm: no model knows it."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice, product

from voicegame.rules.deck import Deck

ABBREVIATIONS = {
    "mr": ("mister",), "mrs": ("missus",), "ms": ("miz",), "dr": ("doctor",),
    "st": ("saint", "street"), "mt": ("mount",), "etc": ("et cetera",),
}  # fmt: skip

_MOST_FORMS = 12
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
_FRACTIONS = {2: ("half", "halves"), 4: ("quarter", "quarters")}
_NUMBER = re.compile(
    r"(?P<minus>^-)?(?P<whole>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
    r"(?:\.(?P<decimals>[0-9]+)|/(?P<parts>[0-9]+)|(?P<ordinal>st|nd|rd|th)\b)?"
)
_SPACED_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}\b)")
_ARTICLE = re.compile(r"^(an?|the|to) (?=\S)")
_PUNCTUATION = re.compile(r'[!?:;"\u201c\u201d\u2026\u2014]|,(?![0-9]{3}\b)')
_FULL_HOUR = re.compile(r"(?<=[0-9]):00\b")
_WRITTEN_OUT = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "&": " and ", "%": " percent "}
)


def ways_to_say(deck: Deck) -> dict[str, tuple[str, ...]]:
    """All that counts for each card, its word first. No card takes another one's name."""
    names = {i.word: tuple(filter(None, (i.word, *i.also, i.sounds_like))) for i in deck.items}
    taken = {name for own in names.values() for name in own}
    ways = {}
    for word, own in names.items():
        bare = map(without_article, own)
        forms = (form for name in (*own, *bare) for form in spoken_forms(name) if form not in taken)
        ways[word] = (*own, *dict.fromkeys(forms))
    return ways


def without_article(name: str) -> str:
    """A name in lower case without its leading "a", "an", "the" or "to"."""
    return _ARTICLE.sub("", name)


@lru_cache(maxsize=4096)
def spoken_forms(name: str) -> tuple[str, ...]:
    """A name in lower case as it is written, then as it is said: "t-shirt", "t shirt", "tshirt"."""
    plain = _PUNCTUATION.sub(" ", _FULL_HOUR.sub(" o'clock", name))
    options = [_of_token(token) for token in _SPACED_THOUSANDS.sub(",", plain).split()]
    # The plainest form comes by itself, or a long name could pass the limit before reaching it.
    mixes = ([each[0] for each in options], *islice(product(*options), _MOST_FORMS))
    return tuple(dict.fromkeys([name, *(" ".join(" ".join(mix).split()) for mix in mixes)]))


def in_words(name: str) -> str:
    """With its numbers written out in the usual way."""
    return " ".join(_NUMBER.sub(lambda number: f" {_of_number(number)[0]} ", name).split())


def without_accents(text: str) -> str:
    """Only Latin letters lose them: in other scripts such marks are the vowels."""
    parts = unicodedata.normalize("NFD", text.translate(_WRITTEN_OUT))
    bare = "".join(char for char in parts if not unicodedata.combining(char))
    return bare if bare.isascii() else text


def _of_token(token: str) -> list[str]:
    if token.rstrip(".") in ABBREVIATIONS:
        return [*ABBREVIATIONS[token.rstrip(".")], token.rstrip(".")]
    bare = without_accents(token)
    if number := _NUMBER.fullmatch(bare):
        return _of_number(number)
    bare = in_words(bare)
    forms = [re.sub(r"[-.]", " ", bare), re.sub(r"'(?=s$)|(?<=s)'$|-", "", bare.replace(".", " "))]
    return list(dict.fromkeys([*forms, token] if token.isalpha() else forms))


def _of_number(number: re.Match[str]) -> list[str]:
    digits = number["whole"].replace(",", "")
    value = int(digits)
    if len(digits) > 12 or (len(digits) > 1 and digits[0] == "0"):
        return [_digit_by_digit(digits)]
    forms = list(dict.fromkeys(_cardinal(value, link) for link in (" ", " and ")))
    if number["decimals"]:
        decimals = number["decimals"]
        whole = [] if int(decimals) else forms
        forms = [*(f"{form} point {_digit_by_digit(decimals)}" for form in forms), *whole]
        if len(decimals) == 3 and 0 < value < 1000:  # much of the world writes thousands so
            forms += [_cardinal(int(digits + decimals), link) for link in (" ", " and ")]
    elif number["parts"]:
        parts = int(number["parts"])
        name = _ordinal(_cardinal(parts, " "))
        one, several = _FRACTIONS.get(parts, (name, f"{name}s"))
        forms = [f"one {one}", one] if value == 1 else [f"{forms[0]} {several}"]
    elif number["ordinal"]:
        forms = [_ordinal(form) for form in forms]
    elif value == 0:
        forms += ["nought"]
    elif 1000 < value < 2100 and number["whole"] == digits and value != 2000:
        century, year = divmod(value, 100)
        end = "hundred" if not year else "oh " * (year < 10) + _cardinal(year, " ")
        forms += [f"{_SMALL[century] if century < 20 else 'twenty'} {end}"]
    forms += [f"a {form[4:]}" for form in forms if re.match("one (hundred|thousand|million)", form)]
    signs = ("minus ", "negative ") if number["minus"] else ("",)
    return [sign + form for sign in signs for form in forms]


def _cardinal(value: int, link: str) -> str:
    for size, name in _SCALES:
        if value >= size:
            count, rest = divmod(value, size)
            tail = (link if rest < 100 else " ") + _cardinal(rest, link) if rest else ""
            return f"{_cardinal(count, link)} {name}{tail}"
    if value < len(_SMALL):
        return _SMALL[value]
    return _TENS[value // 10 - 2] + (f" {_SMALL[value % 10]}" if value % 10 else "")


def _ordinal(cardinal: str) -> str:
    start, space, last = cardinal.rpartition(" ")
    return start + space + _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


def _digit_by_digit(digits: str) -> str:
    return " ".join(_SMALL[int(digit)] for digit in digits)
