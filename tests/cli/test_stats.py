import csv
import io

import pytest

from tests.support.stored import NOON, a_player, a_round
from voicegame.cli.main import main
from voicegame.storage import notices
from voicegame.storage.database import database_file
from voicegame.storage.records import Result, record_rounds, rounds_of


@pytest.fixture(autouse=True)
def no_earlier_notices():
    notices.take()


def test_with_no_records_it_says_how_to_get_some(capsys):
    assert main(["stats"]) == 0
    assert "voicegame practice" in capsys.readouterr().out


def test_it_prints_bests_the_course_and_the_weakest_cards(capsys):
    ada, bo = a_player("Ada\x1b[2J"), a_player("Bo")
    record_rounds(
        [a_round(ada, reaction=0.62), a_round(ada, card="silo", right=False), a_round(bo)]
    )
    assert main(["stats"]) == 0
    printed = capsys.readouterr().out
    for expected in ("Ada", "Bo", "3 topics", "0.62 s", "2025-03-01", "50%", "silo (1 of 1)"):
        assert expected in printed
    assert "\x1b" not in printed
    assert main(["stats", "--player", "bo"]) == 0
    assert "Ada" not in capsys.readouterr().out


def test_an_unknown_player_is_told_who_there_is(capsys):
    a_player("Ada")
    assert main(["stats", "--player", "Eve"]) == 2
    assert "Ada" in capsys.readouterr().err


def test_the_export_has_a_row_for_each_round(tmp_path):
    zoe = a_player('Zoë, "the quick"')
    silent = a_round(zoe, right=False, reaction=None, at=NOON + 5)
    record_rounds([a_round(zoe, reaction=0.625, streak=1), silent])
    assert main(["stats", "--csv", str(tmp_path / "my rounds.csv")]) == 0
    content = (tmp_path / "my rounds.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["player", "time", "game", "mode", "level", "card", "right", "reaction_ms", "streak"],
        [zoe.name, "2025-03-01 12:00:00", "tomate", "drill", "3", "horse", "1", "625", "1"],
        [zoe.name, "2025-03-01 12:00:05", "tomate", "drill", "3", "horse", "0", "", "0"],
    ]


def test_the_export_adds_up_to_the_printed_accuracy(capsys):
    ada = a_player()
    record_rounds(
        a_round(ada, mode="party", result=result, taken=taken)
        for result in Result
        for taken in (True, False)
    )
    assert main(["stats"]) == 0 and "4 of 7 (57%)" in capsys.readouterr().out
    assert main(["stats", "--csv", "-"]) == 0
    rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert sorted(row["right"] for row in rows) == [*"0001111"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "\uff1d1"])
def test_a_name_or_card_that_looks_like_a_formula_stays_text(text, capsys):
    record_rounds([a_round(a_player(text), card=text)])
    assert main(["stats", "--csv", "-"]) == 0
    (row,) = csv.DictReader(io.StringIO(capsys.readouterr().out))
    for cell in (row["player"], row["card"]):
        assert cell.startswith("'") and cell.endswith(text.strip())


def test_an_export_that_cannot_be_written_names_the_file(tmp_path, capsys):
    assert main(["stats", "--csv", str(tmp_path / "missing" / "out.csv")]) == 2
    assert "out.csv" in capsys.readouterr().err


def test_an_export_cannot_overwrite_the_records():
    ada = a_player()
    record_rounds([a_round(ada)])
    assert main(["stats", "--csv", str(database_file())]) == 2
    assert len(rounds_of(ada.id)) == 1


def test_damaged_records_are_reported(capsys):
    record_rounds([a_round(a_player())])
    database_file().write_text("not a database at all")
    assert main(["stats"]) == 0
    assert "set aside" in capsys.readouterr().err
