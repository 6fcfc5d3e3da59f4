"""What a report makes of a game's rounds, and the workbook that it is saved as."""

import zipfile
from dataclasses import replace
from random import Random

import openpyxl
import pytest

from tests.support.stored import NOON
from voicegame.errors import UserError
from voicegame.rules.deck import Deck, Item, Topic
from voicegame.session.report import fresh_report, report_of
from voicegame.session.report_sheets import save_report
from voicegame.storage.records import Result, Round
from voicegame.storage.sittings import Sitting, record_from

RIGHT, BEATEN, WRONG, SILENT = Result
WORDS = ("easy", "slow", "tricky", "late", "unknown")
DECK = Deck("week 3", (Topic("Red", tuple(Item(word, clue=f"{word}?") for word in WORDS)),))
SITTING = Sitting("monday", "nameit", NOON, DECK)


def rounds_of(*asked, names=("Ada", "Bo")):
    """Each round is a word, and for each player a result with its seconds."""
    rounds = []
    for number, (word, *answers) in enumerate(asked, 1):
        place = {"sitting": SITTING.id, "number": number, "deck": DECK.name}
        taken = any(result is RIGHT for result, _ in answers)
        for name, (result, seconds) in zip(names, answers, strict=True):
            one = Round(name.lower(), "nameit", "party", 0, word, result, seconds, NOON + number)
            rounds.append(replace(one, player=name, taken=taken, **place))
    return rounds


QUIET = SILENT, None
LESSON = rounds_of(
    ("easy", (RIGHT, 1.0), (BEATEN, 1.25)),
    ("late", QUIET, QUIET),
    ("unknown", (WRONG, 3.0), QUIET),
    ("slow", (RIGHT, 5.0), QUIET),
    ("tricky", (WRONG, 0.5), (RIGHT, 1.5)),
    ("late", QUIET, (RIGHT, 1.0)),
    ("unknown", QUIET, QUIET),
)


def sheets_of(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def test_the_hardest_words_come_first_and_those_missed_or_slow_are_offered():
    report = report_of(SITTING, LESSON)
    assert [word.item.word for word in report.words] == list(reversed(WORDS))
    assert report.hard == set(WORDS) - {"easy"}


def test_a_player_who_never_called_has_a_column():
    rounds = rounds_of(("easy", (RIGHT, 1.0), QUIET), ("slow", QUIET, QUIET))
    assert [dict(player.results) for player in report_of(SITTING, rounds).players] == [
        {RIGHT: 1, SILENT: 1},
        {SILENT: 2},
    ]


def test_a_player_who_is_renamed_keeps_one_column():
    renamed = [replace(one, player="Zoe") if one.player == "Ada" else one for one in LESSON[4:]]
    players = report_of(SITTING, [*LESSON[:4], *renamed]).players
    assert [(player.name, len(player.rounds)) for player in players] == [("Bo", 7), ("Zoe", 7)]


@pytest.mark.parametrize("seed", range(20))
def test_every_round_is_in_the_report_once(seed):
    random = Random(seed)
    answers = [(RIGHT, 1.0), (BEATEN, 2.0), (WRONG, 3.0), QUIET]
    asked = [(random.choice(WORDS), *random.choices(answers, k=2)) for _ in range(seed + 1)]
    rounds = rounds_of(*asked)
    report = report_of(SITTING, rounds)
    shown = [one for word in report.words for p in report.players for one in p.rounds_of(word)]
    assert sorted(one.id for one in shown) == sorted(one.id for one in rounds)
    assert sum(len(word.asks) for word in report.words) == len(asked)
    shares = [word.missed / len(word.asks) for word in report.words]
    assert shares == sorted(shares, reverse=True)


def test_a_fresh_report_needs_the_disk_only_for_rounds_before_a_resumption():
    whole = report_of(SITTING, LESSON)
    assert fresh_report(SITTING, LESSON) == whole
    record_from(SITTING, 1, LESSON[:8])
    assert fresh_report(replace(SITTING, at=NOON + 500), LESSON[4:]) == whole


def test_the_workbook_has_the_words_the_players_and_every_round(home):
    path = save_report(report_of(SITTING, LESSON))
    assert path == home / "reports" / "2025-03-01 12.00 Name It! Week 3.xlsx"
    words, players, rounds = sheets_of(path).values()
    assert words[0][6:] == ("Ada", "Ada, seconds", "Bo", "Bo, seconds")
    assert words[1:] == [
        ("unknown", "unknown?", 2, 2, 1, None, "wrong, silent", None, "silent, silent", None),
        ("late", "late?", 2, 1, 0, 1.0, "silent, silent", None, "silent, right", 1.0),
        ("tricky", "tricky?", 1, 0, 1, 1.5, "wrong", None, "right", 1.5),
        ("slow", "slow?", 1, 0, 0, 5.0, "right", 5.0, "silent", None),
        ("easy", "easy?", 1, 0, 0, 1.0, "right", 1.0, "beaten to it", 1.25),
    ]
    assert players[1:] == [("Ada", 2, 0, 2, 3, 3.0), ("Bo", 2, 1, 0, 4, 1.25)]
    assert len(rounds) == 1 + len(LESSON) and rounds[2] == (1, "easy", "Bo", "beaten to it", 1.25)


def test_the_workbook_of_a_class_has_its_rounds_and_no_players():
    rounds = rounds_of(("easy", (WRONG, 0.5), (RIGHT, 1.23456)), names=("", ""))
    sheets = sheets_of(save_report(report_of(SITTING, rounds)))
    assert list(sheets) == ["Words", "Rounds"]
    assert sheets["Words"][1] == ("easy", "easy?", 1, 0, 1, 1.235)
    assert [row[3] for row in sheets["Rounds"][1:]] == ["wrong", "right"]


@pytest.mark.parametrize(
    "text", ["=1+1", "@SUM(A1)", "-ing", "007", "1/2", "TRUE", "#N/A", "<b>&", "кошка 🐈", "../x:?"]
)
def test_what_users_wrote_stays_text(text, home):
    deck = Deck(text, (Topic("Red", (Item("easy", spelling=text, clue=text),)),))
    rounds = rounds_of(("easy", (RIGHT, 1.0)), names=(text,))
    path = save_report(report_of(replace(SITTING, deck=deck), rounds))
    assert path.parent == home / "reports"
    sheet = openpyxl.load_workbook(path)["Words"]
    for cell in (sheet["A2"], sheet["B2"], sheet["G1"]):
        assert (cell.value, cell.data_type) == (text, "s")
    with zipfile.ZipFile(path) as packed:
        assert not any(b"<f>" in packed.read(part) for part in packed.namelist())


def test_letters_that_no_workbook_can_hold_become_spaces():
    rounds = rounds_of(("easy", (RIGHT, 1.0)), names=("a\x07b\udc80c\uffffd",))
    sitting = replace(SITTING, deck=replace(DECK, name="\udc80" + "é" * 300))
    assert sheets_of(save_report(report_of(sitting, rounds)))["Players"][1][0] == "a b c d"


def test_saving_again_writes_over_nothing():
    report = report_of(SITTING, LESSON)
    first = save_report(report)
    first.write_text("the teacher's notes")
    assert save_report(report).name.endswith("Week 3 (2).xlsx")
    assert first.read_text() == "the teacher's notes"


def test_a_folder_that_cannot_be_written_is_named(home):
    (home / "reports").touch()
    with pytest.raises(UserError, match=r"Could not save in .*reports"):
        save_report(report_of(SITTING, LESSON))
