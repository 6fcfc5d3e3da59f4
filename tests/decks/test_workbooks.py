import io
import random
import zipfile
from pathlib import Path

import pytest

from voicegame.decks.reading import load_deck, read_deck
from voicegame.errors import UserError

SAVED_BY = Path(__file__).parent / "saved_by"
CELLS = {"libreoffice.xlsx": "xl/worksheets/sheet1.xml", "libreoffice.ods": "content.xml"}


def changed(folder, name, old, new):
    """A real workbook with a change in the part that has its cells."""
    with (
        zipfile.ZipFile(SAVED_BY / name) as source,
        zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for part in source.namelist():
            content = source.read(part)
            if part == CELLS[name]:
                assert old in content
                content = content.replace(old, new, 1)
            copy.writestr(part, content)
    return folder / name


@pytest.mark.parametrize("name", [*CELLS, "xlsxwriter.xlsx"])
def test_a_workbook_gives_the_same_deck_as_its_csv(name):
    """The last has merged topics, a formula, a far empty cell, and sheets of notes, old and new."""
    deck = load_deck(SAVED_BY / name)
    assert deck.topics == load_deck(SAVED_BY / "libreoffice-utf16.csv").topics
    assert [topic.name for topic in deck.topics] == ["Pets", "Town", "Sums"]
    assert [item.written for item in deck.items[3:]] == [
        "café",
        "T-shirt",
        "bridge",
        "7",
        "0.5",
        "100",
    ]
    assert deck.items[2].clue == "ハムスター"


def test_two_sheets_of_words_are_two_ways_to_read_it_and_a_date_is_named():
    path = SAVED_BY / "xlsxwriter-two-weeks.xlsx"
    with pytest.raises(UserError, match=r"(?s)several ways.*Week 1.*Week 2"):
        load_deck(path)
    [problem] = read_deck(path, "Week 2/list").problems
    assert str(problem).startswith("row 10: the spreadsheet has made a date")


ODS_CELL = b'<table:table-cell office:value-type="string"'
PAST_THE_LIMITS = [
    ("libreoffice.xlsx", b"<sheetData>", b"<sheetData>" + b" " * 30_000_000, "unpacks to more"),
    ("libreoffice.xlsx", b"<sheetData>", b"<sheetData>" + b"<row/>" * 200_000, "too many cells"),
    ("libreoffice.xlsx", b'<c r="B4"', b'<c r="XFD1048576"', "beyond row 2000"),
    ("libreoffice.ods", ODS_CELL, ODS_CELL + b' table:number-columns-repeated="9999"', "column 52"),
    (
        "libreoffice.ods",
        b"<table:table-row ",
        b'<table:table-row table:number-rows-repeated="999999" ',
        "beyond row",
    ),
    (
        "libreoffice.ods",
        b"<text:p>dog",
        b'<text:p><text:s text:c="2000000000"/>dog',
        "too much text",
    ),
]


@pytest.mark.parametrize("case", range(len(PAST_THE_LIMITS)))
def test_a_workbook_past_the_limits_never_reaches_the_library(tmp_path, case, monkeypatch):
    *change, message = PAST_THE_LIMITS[case]
    path = changed(tmp_path, *change)
    monkeypatch.setattr("voicegame.decks.workbook.CalamineWorkbook", Unreachable)
    with pytest.raises(UserError, match=message):
        load_deck(path)


class Unreachable:
    @staticmethod
    def from_filelike(file):
        pytest.fail("the workbook was not refused")


def test_a_part_that_lies_about_its_size_is_not_unpacked(tmp_path):
    data = bytearray(changed(tmp_path, *PAST_THE_LIMITS[0][:3]).read_bytes())
    size_at = data.rindex(CELLS["libreoffice.xlsx"].encode()) - 22
    data[size_at : size_at + 4] = (1000).to_bytes(4, "little")
    (tmp_path / "lying.xlsx").write_bytes(data)
    with pytest.raises(UserError, match="is damaged"):
        load_deck(tmp_path / "lying.xlsx")


def test_a_text_document_says_how_to_get_its_words_in(tmp_path):
    with zipfile.ZipFile(tmp_path / "list.docx", "w") as document:
        document.writestr("word/document.xml", "<document/>")
    with pytest.raises(UserError, match="Paste a list"):
        load_deck(tmp_path / "list.docx")


@pytest.mark.parametrize("name", CELLS)
def test_a_damaged_workbook_gives_cards_or_a_message(tmp_path, name):
    chance, refused = random.Random(1), 0
    cells = zipfile.ZipFile(io.BytesIO((SAVED_BY / name).read_bytes())).read(CELLS[name])
    for n in range(60):
        at = chance.randrange(len(cells) // 2, len(cells) - 20)
        path = changed(tmp_path, name, cells[at : at + 20], b"9" + cells[at + 1 : at + 20])
        if n % 2:
            data = bytearray(path.read_bytes())
            data[chance.randrange(4, len(data))] ^= 0xFF
            path.write_bytes(data)
        try:
            assert read_deck(path).cards
        except UserError:
            refused += 1
    assert 0 < refused < 60
