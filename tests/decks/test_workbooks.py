import datetime
import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from voicegame.decks.grid import Choices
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


def test_two_sheets_of_words_need_a_choice_and_a_date_is_named():
    path = SAVED_BY / "xlsxwriter-two-weeks.xlsx"
    with pytest.raises(UserError, match=r"sheet 'Week .' is not read, only 'Week .'. Choose one"):
        load_deck(path)
    unread, problem = read_deck(path, Choices("Week 2")).problems
    assert unread.warning and "'Week 1' is not read" in str(unread)
    assert str(problem).startswith("row 10: the spreadsheet has made a date")


END = b"</sheetData>"
ODS_CELL = b'<table:table-cell office:value-type="string"'
PAST_THE_LIMITS = [
    ("libreoffice.xlsx", b"<sheetData>", b"<sheetData>" + b" " * 30_000_000, "unpacks to more"),
    ("libreoffice.xlsx", END, b'<row><c r="XFD99"/></row>' * 99 + END, "too many cells"),
    ("libreoffice.xlsx", END, b"<row>" + b"<c></c>" * 80_000 + b"</row>" + END, "too many cells"),
    ("libreoffice.xlsx", END, b'<row r="9999"><c><v>1</v></c></row>' + END, "beyond row 2000"),
    ("libreoffice.ods", ODS_CELL, ODS_CELL + b' table:number-columns-repeated="9999"', "columns"),
    (
        "libreoffice.ods",
        b"<table:table-row ",
        b'<table:table-row table:number-rows-repeated="999999" ',
        "beyond row",
    ),
]


@pytest.mark.parametrize("case", range(len(PAST_THE_LIMITS)))
def test_a_workbook_past_the_limits_is_refused(tmp_path, case):
    *change, message = PAST_THE_LIMITS[case]
    path = changed(tmp_path, *change)
    with pytest.raises(UserError, match=message):
        load_deck(path)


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


def test_a_run_of_spaces_in_a_cell_is_one_space(tmp_path):
    run = b'<text:p>hot<text:s text:c="2000000000"/>dog'
    path = changed(tmp_path, "libreoffice.ods", b"<text:p>dog", run)
    assert load_deck(path).items[0].word == "hot dog"


def saved(folder, rows, **more_sheets):
    """A cell is a value, or a value and its format."""
    book = openpyxl.Workbook()
    for name, own in {"Sheet": rows, **more_sheets}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row, cells in enumerate(own, 1):
            for column, cell in enumerate(cells, 1):
                value, shown = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(row, column, value).number_format = shown
    book.save(folder / "deck.xlsx")
    return read_deck(folder / "deck.xlsx")


def test_a_cell_is_what_the_spreadsheet_shows(tmp_path):
    shown = {
        "10%": (0.1, "0%"),
        "1/3": (1 / 3, "# ?/?"),
        "2.50": (2.5, "0.00"),
        "1,000": (1000, "#,##0"),
        "0.3": 0.1 + 0.2,
        "7": 7.0,
        "true": True,
        "9:30": (datetime.time(9, 30), "h:mm"),
        "march": (datetime.date(2027, 3, 1), "mmmm"),
    }
    found = saved(tmp_path, [[cell] for cell in shown.values()])
    assert [card.item.word for card in found.cards] == list(shown)
    assert found.problems == ()


def test_every_sheet_and_row_that_is_not_read_is_named(tmp_path):
    rows = [["Word", "Meaning"], *([f"w{n}", f"clue {n}"] for n in range(9)), [], ["Total", 9]]
    found = saved(tmp_path, rows, Notes=[["Ask Sam"]], Old=rows)
    assert len(found.cards) == 9 and all(problem.warning for problem in found.problems)
    assert list(map(str, found.problems)) == [
        "the hidden sheet 'Old' is not read.",
        "the sheet 'Notes' is not read, only 'Sheet'.",
        "row 12: 'Total, 9' is skipped, and is no card.",
    ]


def test_pairs_typed_in_one_column_are_split(tmp_path):
    found = saved(tmp_path, [[f"{n} x 7 = {7 * n}"] for n in range(1, 10)])
    assert (found.cards[7].item.word, found.cards[7].item.clue) == ("56", "8 x 7")


def test_ankis_own_package_says_how_to_export_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "list.apkg", "w") as package:
        package.writestr("collection.anki21", "")
    with pytest.raises(UserError, match="Notes in Plain Text"):
        load_deck(tmp_path / "list.apkg")
