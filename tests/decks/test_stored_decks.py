"""What was chosen and mended for a deck in each stored version still holds."""

import json
import shutil
from pathlib import Path

import pytest

from voicegame.session import own_deck
from voicegame.storage.decks import Entry, load_shelf, save_entry, shelf_file

HERE = Path(__file__).parent
PAIRS = "hot cold,big small,early late,fast slow,happy sad,open shut,wet dry,old young,up down"
TABLE = PAIRS.replace(",", "\n").replace(" ", "\t")
NUMBERED = "\n".join(f"{n}\t{row}" for n, row in enumerate(TABLE.split("\n"), 1))
ON_TOP = "red\tgreen\tblue\ndog\tpizza\tsun\ncat\tbread\tcloud\nhamster\tapple\trainbow"
TOPICS = "Pets: dog, cat, fish\nFood: pie, bread, egg\nSky: sun, cloud, star"
LETTERED = "\n".join(f"{chr(65 + n)}. {word}" for n, word in enumerate(TABLE.split()))


def stored_as_version_1(source, **entry):
    shelf_file().parent.mkdir(parents=True, exist_ok=True)
    shelf_file().write_text(json.dumps({"version": 1, "decks": {source: entry}}))
    save_entry("pasted:other", Entry(text="more"))  # which writes the next version
    return played(source)


def played(source):
    entry = load_shelf()[source]
    found = own_deck.draft(source, entry, own_deck.read(source, entry), {})
    assert all(problem.warning for problem in found.problems)
    return [(card.topic, card.item.word, card.item.clue) for card in found.cards if card.playable]


@pytest.mark.parametrize(
    ("text", "way", "count", "second"),
    [
        (TABLE, "column 1", 9, ("", "big", "small")),
        (TABLE, "column 2", 9, ("", "small", "big")),
        (TABLE, "list", 18, ("", "cold", "")),
        (NUMBERED, "column 3", 9, ("", "small", "big")),
        (NUMBERED, "list", 18, ("", "cold", "")),
        (ON_TOP, "topics on top", 9, ("Green", "pizza", "")),
        (TOPICS, "list", 9, ("Pets", "cat", "")),
        ("word\tclue\n" + TABLE, "header", 9, ("", "big", "small")),
    ],
    ids=range(8),
)
def test_a_way_to_read_of_version_1_gives_the_cards_that_it_gave(text, way, count, second):
    cards = stored_as_version_1("pasted:1", text=text, way=way)
    assert (len(cards), cards[1]) == (count, second)


def test_a_sheet_of_version_1_stays_chosen():
    source = str(HERE / "saved_by" / "xlsxwriter-two-weeks.xlsx")
    for sheet in ("Week 1", "Week 2"):
        shelf_file().parent.mkdir(parents=True, exist_ok=True)
        decks = {source: {"way": f"{sheet}/list"}}
        shelf_file().write_text(json.dumps({"version": 1, "decks": decks}))
        assert own_deck.read(source, load_shelf()[source]).name == sheet


def test_mends_stay_on_a_card_that_had_its_numbering_in_its_word():
    mends = {"1 A. hot": {"word": "hot", "clue": "heiß"}}
    cards = stored_as_version_1("pasted:1", text=LETTERED, mends=mends, left_out=["1 B. cold"])
    assert cards[:2] == [("", "hot", "heiß"), ("", "big", "")]


def test_version_2_opens_whole():
    shelf_file().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "stored_2" / "decks.json", shelf_file())
    cards = played("pasted:0123456789ab")
    assert len(cards) == 9 and cards[:2] == [("One", "cold", "hot"), ("One", "tiny", "big")]
