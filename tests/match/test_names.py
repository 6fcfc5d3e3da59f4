"""Names as people type them."""

from random import Random

import pytest

from voicegame.match.names import clean_name
from voicegame.match.seats import LONGEST_NAME

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WHOLES = ("a", FAMILY, SCOTLAND, "🇩🇪", "👍🏽", "❤\ufe0f", "कि")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (FAMILY, FAMILY),
        ("  Zoe\u0308\t\u202eB\0 ", "Zoë B"),
        ("\u200d \u200b", ""),
        ("علی\u200cرضا", "علی\u200cرضا"),  # noqa: RUF001
    ],
)
def test_a_name_keeps_what_is_seen_and_loses_the_rest(typed, name):
    assert clean_name(typed) == name


def test_a_long_name_is_cut_only_between_whole_characters():
    random = Random(0)
    for _ in range(300):
        parts = random.choices(WHOLES, k=random.randrange(1, 12))
        starts = ["".join(parts[:n]) for n in range(len(parts) + 1)]
        assert clean_name("".join(parts)) == [s for s in starts if len(s) <= LONGEST_NAME][-1]
