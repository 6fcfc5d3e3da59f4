"""Full games in the records, and records of each version."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.stored import NOON, a_player, a_round, fingerprints
from voicegame.assets import ASSETS
from voicegame.decks.reading import load_deck
from voicegame.storage import notices
from voicegame.storage.database import VERSION, database_file
from voicegame.storage.profiles import forget_player
from voicegame.storage.progress import load_progress
from voicegame.storage.records import Result, record_rounds, rounds_of
from voicegame.storage.sittings import (
    Listed,
    Sitting,
    forget_sitting,
    list_sittings,
    load_sitting,
    record_from,
)

SITTING = Sitting("monday", "tomate", NOON, load_deck("farm"))
ZOE = "0123456789abcdef"


def in_round(number, player, **fields):
    place = {"sitting": SITTING.id, "number": number, "at": NOON + number, "deck": "farm"}
    return replace(a_round(player, mode="party", **place, **fields), player=player.name)


@pytest.fixture
def first_release(home):
    shutil.copytree(Path(__file__).with_name("version_1"), home, dirs_exist_ok=True)
    notices.take()


def test_a_sitting_comes_back_with_its_deck_wherever_the_game_is_installed():
    rounds = [in_round(1, a_player("Ada")), in_round(1, a_player("Bo"), result=Result.BEATEN)]
    assert record_from(SITTING, 1, rounds)
    assert load_sitting(SITTING.id) == (SITTING, rounds)
    assert list_sittings() == [Listed(SITTING.id, "tomate", NOON, "farm", 1, ("Ada", "Bo"))]
    assert any(item.picture.startswith(str(ASSETS.resolve())) for item in SITTING.deck.items)
    assert str(ASSETS.resolve()).encode() not in database_file().read_bytes()


def test_a_change_to_a_round_replaces_it_and_those_after_it():
    ada = a_player()
    first, second, third = (in_round(number, ada) for number in (1, 2, 3))
    record_from(SITTING, 1, [first, second, third])
    corrected = replace(second, result=Result.WRONG)
    record_from(SITTING, 2, [corrected])
    assert rounds_of(ada.id) == [first, corrected]
    record_from(SITTING, 1, [])
    assert load_sitting(SITTING.id) is None


def test_forgetting_a_player_or_a_game_leaves_no_trace_of_them():
    ada, bo = a_player("Adalberta"), a_player("Bonifatius")
    record_from(SITTING, 1, [in_round(1, ada), in_round(1, bo)])
    assert forget_player(ada.id)
    assert list_sittings()[0].players == ("Bonifatius",)
    assert b"Adalberta" not in database_file().read_bytes()
    assert forget_sitting(SITTING.id) and list_sittings() == []
    assert not any(trace in database_file().read_bytes() for trace in (b"Bonifatius", b"horse"))


def test_a_game_against_bots_is_forgotten_with_its_player():
    ada = a_player()
    bot = replace(in_round(1, ada), profile_id="", player="Wizard bot")
    record_from(SITTING, 1, [in_round(1, ada), bot])
    assert forget_player(ada.id) and list_sittings() == []


def test_a_game_whose_callers_are_not_known_is_nobodys_to_forget():
    ada = a_player()
    record_from(SITTING, 1, [replace(in_round(1, ada), profile_id="", player="")])
    assert forget_player(ada.id)
    assert [listed.players for listed in list_sittings()] == [()]


def test_the_first_releases_records_are_migrated_by_a_write_and_not_by_a_read(first_release, home):
    with closing(sqlite3.connect(database_file())) as records, records:
        for number, (mode, reaction) in enumerate([("drill", 2.0), ("party", None)]):
            row = ZOE, "tomate", 1, mode, 3, number, 2e9 + number, "barn", 0, reaction, 0
            records.execute(f"INSERT INTO rounds VALUES ({', '.join('?' * len(row))})", row)
    before = fingerprints(home)
    old = rounds_of(ZOE)
    assert [one.result for one in old] == ["right", "silent", "wrong", "wrong"]
    assert fingerprints(home) == before
    assert record_rounds([a_round(a_player())])
    assert rounds_of(ZOE) == old and notices.take() == []
    with closing(sqlite3.connect(database_file())) as records:
        assert records.execute("PRAGMA user_version").fetchone() == (VERSION,)
        assert records.execute("SELECT score, points FROM runs").fetchall() == [(9, None)]


def test_the_second_versions_records_open(home):
    """Never regenerate this file: it stands for what people already have."""
    shutil.copytree(Path(__file__).with_name("version_2"), home, dirs_exist_ok=True)
    (listed,) = list_sittings()
    assert listed == Listed("monday", "nameit", 1.7e9, "Week 3", 2, ("Bo", "Zoë"))
    sitting, rounds = load_sitting(listed.id)
    assert sitting.deck.item("castle").clue == "die Burg"
    assert Path(sitting.deck.item("silo").picture).is_file()
    assert [(one.player, one.card, one.result, one.reaction, one.counts) for one in rounds] == [
        ("Bo", "castle", "beaten", 1.5, True),
        ("Zoë", "castle", "right", 1.25, True),
        ("", "silo", "wrong", 2.0, True),
        ("Bo", "silo", "silent", None, True),
        ("Zoë", "silo", "silent", None, True),
    ]
    progress = load_progress(ZOE, "nameit")
    assert (progress.rounds, progress.right, progress.best_at(1).points) == (3, 2, 180)
    assert record_rounds([a_round(a_player())]) and notices.take() == []
