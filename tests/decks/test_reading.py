import json
import os
import random
import unicodedata
from pathlib import Path

import pytest

from tests.support.decks import EXTRA_ROW, ROWS, TOPICS, table, write_deck
from voicegame.decks.files import read_file
from voicegame.decks.grid import Choices
from voicegame.decks.reading import builtin_decks, load_deck, read_deck
from voicegame.errors import UserError

HEADER, *CARDS = ROWS


def each_cell(change):
    return table([[change(cell) for cell in row] for row in ROWS])


SAVED_AS = {
    "plain": table().encode(),
    "semicolons": table(delimiter=";").encode(),
    "tabs": table(delimiter="\t").encode(),
    "windows line ends": table(end="\r\n").encode(),
    "old mac line ends": table(end="\r").encode(),
    "byte-order mark": table().encode("utf-8-sig"),
    "utf-16": table(delimiter="\t").encode("utf-16"),
    "utf-16 without a mark": table().encode("utf-16-le"),
    "big-endian utf-16 without a mark": table().encode("utf-16-be"),
    "windows-1252": table().replace("'", "\u2019").encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", table()).encode(),
    "upper case": table().upper().encode(),
    "lower case": table().lower().encode(),
    "stray spaces": each_cell(lambda cell: f" {cell.replace(' ', '  ')}\xa0").encode(),
    "empty rows": ("\n,,,\n" + table(end="\n\n, ,,\n")).encode(),
    "a title": ("Words, week 3; by topic\n\n" + table(delimiter=";")).encode(),
    "excel's hint": ("sep=;\n" + table(delimiter=";")).encode(),
    "other order": table([row[::-1] for row in ROWS]).encode(),
    "no picture column": table([row[:3] for row in ROWS]).encode(),
    "margins and notes": table([["", *row, "note", ""] for row in ROWS]).encode(),
    "trailing cells left out": "\n".join(line.rstrip(",") for line in table().split("\n")).encode(),
    "merged topic cells": table(
        [HEADER] + [[row[0] * (at % 3 == 0), *row[1:]] for at, row in enumerate(CARDS)]
    ).encode(),
    "topics mixed": table([HEADER, *CARDS[::3], *CARDS[1::3], *CARDS[2::3]]).encode(),
    "header repeated": table([*ROWS[:4], HEADER, *ROWS[4:]]).encode(),
    "dashes for nothing": each_cell(lambda cell: cell or "-").encode(),
    "no header": table(CARDS).encode(),
    "a stray zero byte": table().replace("dog", "do\0g").encode(),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_gives_the_same_deck_however_it_was_saved(tmp_path, how):
    (tmp_path / "deck.csv").write_bytes(SAVED_AS[how])
    assert load_deck(tmp_path / "deck.csv").topics == TOPICS


@pytest.mark.parametrize("name", builtin_decks())
def test_a_builtin_deck_is_seven_by_seven_with_its_own_picture_on_each_card(name):
    found = read_deck(name)
    assert found.problems == ()
    assert [len(topic.items) for topic in found.deck().topics] == [7] * 7
    assert len({item.picture for item in found.deck().items} - {""}) == 49


def test_the_farm_comes_first_and_follows_the_rulebook():
    assert next(iter(builtin_decks())) == "farm"
    red, blue, *_ = load_deck(builtin_decks()["farm"]).topics
    assert {"horse", "rooster"} <= {item.word for item in red.items}
    assert {"silo", "doghouse"} <= {item.word for item in blue.items}
    assert "cockerel" in red.items[1].also


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Sky,DOG", "'dog' is a duplicate of row 2"),
        ("Sky,moon,kitten", "'kitten' is a duplicate of row 3"),
        ("Sky,icecream", "duplicate of row 6"),
        ("Sky,,,🌙", "the word is missing"),
        ("Sky,[unk]", "cannot be said"),
        ("Sky,🌙", "cannot be said"),
        ("Sky," + "a" * 41, "over 40 letters"),
        ("Sky,moon," + "|".join("abcdefghijk"), "10 other names"),
        ("Sky,moon,luna,crescent,🌙", "has no column"),
        ("Skye,moon", "'Skye' has 1 word, but needs 3"),
        ("\x1b[2J,moon", "must be plain text"),
        ('Sky,moon,"luna\nSky,star', "quotation mark is never closed"),
    ],
)
def test_a_faulty_card_is_named_by_its_row(tmp_path, line, message):
    with pytest.raises(UserError, match=f"row {EXTRA_ROW}: .*{message}") as raised:
        load_deck(write_deck(tmp_path, line))
    assert "\x1b" not in str(raised.value)


def test_rows_are_numbered_as_the_spreadsheet_shows_them(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text(f'"A title\non two lines"\n\n{table()}Sky,sun', encoding="utf-8")
    assert [problem.row for problem in read_deck(path).problems] == [1, EXTRA_ROW + 2]


def with_topics(folder, topics, words):
    cards = [[f"t{t}", f"w{t}x{w}"] for t in range(topics) for w in range(words)]
    (folder / "deck.csv").write_text(table([HEADER, *cards]))
    return folder / "deck.csv"


@pytest.mark.parametrize(
    ("topics", "words", "parts"),
    [(3, 3, [[3] * 3]), (7, 12, [[12] * 7]), (8, 3, [[3] * 4] * 2), (3, 13, [[7, 6] * 3]),
     (2, 6, [[3, 3, 6]]), (2, 5, [[4, 3, 3]]), (1, 20, [[7, 7, 6]])],
)  # fmt: skip
def test_topics_are_fitted_to_games_of_3_to_7_colours(tmp_path, topics, words, parts):
    draft = read_deck(with_topics(tmp_path, topics, words))
    assert draft.problems == ()
    decks = [draft.deck(n) for n in range(len(draft.parts))]
    assert [[len(topic.items) for topic in deck.topics] for deck in decks] == parts


@pytest.mark.parametrize(
    ("topics", "words", "message"),
    [(2, 3, "needs 3 more words"), (5, 2, "has 2 words"), (7, 80, "has 560 cards")],
)
def test_too_few_or_too_many_cards_are_refused(tmp_path, topics, words, message):
    with pytest.raises(UserError, match=message):
        load_deck(with_topics(tmp_path, topics, words))


def test_a_deck_of_the_first_release_has_the_cards_that_it_had():
    """The JSON is what that release read. Since then a card without a picture may get an emoji."""
    folder = Path(__file__).parent / "first_release"
    deck = load_deck(folder / "deck.csv")
    topics = [[t.name, [[i.word, list(i.also)] for i in t.items]] for t in deck.topics]
    assert topics == json.loads((folder / "deck.json").read_text(encoding="utf-8"))
    assert not any(item.secret for item in deck.items)


def test_words_of_any_language_are_kept(tmp_path):
    deck = load_deck(write_deck(tmp_path, "Sky,Straße", "Sky,Луна", "Sky,चाँद"))
    assert [item.word for item in deck.items[-3:]] == ["straße", "луна", "चाँद"]


def test_a_misspelt_heading_is_warned_of(tmp_path):
    (tmp_path / "deck.csv").write_text(table().replace("picture", "pictrue"), encoding="utf-8")
    [problem] = read_deck(tmp_path / "deck.csv").problems
    assert problem.warning
    assert "row 1: the column 'pictrue' is ignored" in str(problem)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no words in it"),
        (b"%PDF-1.7", "Paste a list"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (b"\xff\xd8\xff\xe0", "is a picture"),
        (b"{{c1::dog}} is Hund\t\n", "cloze notes"),
        (b"PK\x03\x04...", "is damaged"),
        (bytes(range(32)) * 9, "not text"),
        (table().encode() + b"\n" * 1_000_000, "may have 1 MB"),
        (b'topic,word\na,"' + b"x\n" * 3000, "3001 filled rows"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_deck_is_refused_with_the_cause(tmp_path, data, message):
    (tmp_path / "deck.csv").write_bytes(data)
    with pytest.raises(UserError, match=message):
        load_deck(tmp_path / "deck.csv")


def test_a_missing_file_a_folder_and_a_pipe_are_refused(tmp_path):
    with pytest.raises(UserError, match="does not exist"):
        load_deck(tmp_path / "nothing.csv")
    with pytest.raises(UserError, match="is not a file"):
        load_deck(tmp_path)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.csv")
        with pytest.raises(UserError, match="is not a file"):
            load_deck(tmp_path / "pipe.csv")


def test_a_mangled_file_gives_a_playable_deck_or_a_message(tmp_path):
    chance = random.Random(1)
    played = 0
    for _ in range(400):
        data = bytearray(chance.choice(list(SAVED_AS.values())))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 2)] = bytes([chance.choice(b'",;|\n\0\xff/. x')])
        (tmp_path / "deck.csv").write_bytes(data)
        try:
            deck = load_deck(tmp_path / "deck.csv")
        except UserError:
            continue
        played += 1
        names = [name for item in deck.items for name in (item.word, *item.also)]
        assert all(names) and len(set(names)) == len(names)
        assert len(deck.topics) >= 3 and all(len(topic.items) >= 3 for topic in deck.topics)
    assert played


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_short_western_deck_keeps_its_accents(tmp_path, encoding):
    accented = ["café", "piña", "straße", "käse", "œuf", "ação", "smør", "naïve", "crème", "þorn"]
    for seed in range(40):
        chance = random.Random(seed)
        plain = [f"dog{letter}" for letter in "abcdefghi"]
        words = (chance.sample(accented, chance.randint(1, 9)) + plain)[:9]
        cards = [[f"t{n // 3}", word] for n, word in enumerate(words)]
        (tmp_path / "deck.csv").write_bytes(table([HEADER[:2], *cards]).encode(encoding))
        assert [item.word for item in load_deck(tmp_path / "deck.csv").items] == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("symbols", ["€", "£5 ½", "®r¿", "“x”…"])
def test_symbols_do_not_change_how_a_file_is_decoded(tmp_path, encoding, symbols):
    for count in (2, 9, 49):
        rows = [["Pets", "cat", symbols if n % 3 == 0 else ""] for n in range(count)]
        (tmp_path / "deck.csv").write_bytes(table([HEADER[:3], *rows]).encode(encoding))
        assert read_file(tmp_path / "deck.csv", Choices()).rows[0].also == symbols


GERMAN = "Bär Löwe Kuh Gemüse Tür Straße Mädchen Bleistift Schule"
OLD_ENCODINGS = [
    ("cp1252", GERMAN),
    ("mac-roman", GERMAN),
    ("cp1252", "ours lion vache légume porte rue fillette crayon école"),
    ("cp1252", "oso león vaca verdura puerta calle niña lápiz escuela"),
    ("cp1250", "niedźwiedź lew krowa warzywo drzwi ulica dziewczynka ołówek szkoła"),
    ("cp1251", "медведь лев корова овощ дверь улица девочка карандаш школа"),
    ("cp932", "くま ライオン 牛 野菜 ドア 通り 女の子 鉛筆 学校"),
]


@pytest.mark.parametrize(("encoding", "clues"), OLD_ENCODINGS, ids=range(len(OLD_ENCODINGS)))
def test_an_old_encoding_is_read_with_a_warning_that_it_is_a_guess(tmp_path, encoding, clues):
    words = ["bear", "lion", "cow", "vegetable", "door", "street", "girl", "pencil", "school"]
    pairs = list(zip(words, clues.split(), strict=True))
    (tmp_path / "deck.csv").write_bytes(table(pairs, delimiter=";").encode(encoding))
    found = read_deck(tmp_path / "deck.csv")
    assert [(card.item.word, card.item.clue) for card in found.cards] == pairs
    [note] = found.problems
    assert note.warning and "encoding was guessed" in note.message and "UTF-8" in note.message
