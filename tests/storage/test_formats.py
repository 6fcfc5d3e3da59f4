"""Files from the first release, from a later one, and damaged ones."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.stored import fingerprints, load_game
from voicegame.audio.calibration.report import Calibration
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.storage import notices
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.profiles import Habits, Profile, forget_player, list_profiles, save_profile
from voicegame.storage.progress import Best, load_progress
from voicegame.storage.records import Result, Round, record_rounds, rounds_of
from voicegame.storage.saved_game import Slot, saved_games_dir, set_aside
from voicegame.storage.settings import Settings, load_settings, save_settings

HABITS = Habits("keys", "pad 1 button 3", 0.5, little=True)  # which had a head start
ZOE = Profile(
    "0123456789abcdef",
    "Zoë",
    "dragon",
    (Voiceprint(b"\x00\xff"), Voiceprint(b"features")),
    "USB microphone",
    HABITS,
)
ROUND = Round(ZOE.id, "tomate", "drill", 3, "silo", Result.RIGHT, 0.5, 1.7e9)
GAME = "data/saved-games/1.json"
RECORDS = "data/records.sqlite"

# For each file: how it is loaded, what that gives when there is none, and how it is saved.
FILES = {
    "config/settings.json": (load_settings, Settings(), lambda: save_settings(Settings(topics=4))),
    f"data/profiles/{ZOE.id}.json": (list_profiles, [], lambda: save_profile(ZOE)),
    GAME: (load_game, None, lambda: Slot(saved_games_dir() / "1.json").save({"round": 1}, [])),
    RECORDS: (lambda: rounds_of(ZOE.id), [], lambda: record_rounds([ROUND])),
}
DAMAGE = {
    "cut off": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "noise": lambda content: random.Random(1).randbytes(3000),
    "a list": lambda content: b"[1, 2]",
    "no version": lambda content: b'{"name": "x"}',
    "endless nesting": lambda content: b"[" * 100_000,
}


@pytest.fixture(autouse=True)
def first_release(home):
    """Never regenerate these files: they stand for what people already have."""
    shutil.copytree(Path(__file__).with_name("version_1"), home, dirs_exist_ok=True)
    notices.take()


def test_the_first_releases_files_open():
    assert load_settings() == Settings(topics=5, device="USB microphone", last_table=(ZOE.id,))
    assert load_calibration("USB microphone") == Calibration(-61.5, -18.0, True, 0.071, None)
    assert list_profiles() == [ZOE]
    assert load_game() == {"round": 12}
    assert [(r.card, r.right, r.reaction) for r in rounds_of(ZOE.id)] == [
        ("horse", True, 0.75),
        ("silo", False, None),
    ]
    progress = load_progress(ZOE.id, "tomate")
    assert (progress.level, progress.bests) == (4, (Best(3, 0.75, 1, 9),))
    assert notices.take() == []


def test_the_fairness_of_the_second_release_comes_to_kids_and_a_little_one(home):
    shutil.copytree(Path(__file__).with_name("fairness_settings"), home, dirs_exist_ok=True)
    mia, _ = list_profiles()
    assert (mia.name, mia.voice, mia.habits) == (
        "Mia",
        (Voiceprint(b"features"),),
        Habits("", "z", 0, True),
    )
    settings = load_settings()
    assert settings == Settings(mode="kids", pace="slow", topics=6, last_table=(mia.id,))
    assert save_settings(replace(settings, mode="quick")) and load_settings().mode == "quick"
    assert save_profile(replace(mia, habits=Habits())) and not list_profiles()[0].habits.little


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("read_first", [True, False])
def test_a_damaged_file_is_set_aside_and_a_new_one_begun(name, damage, read_first, home):
    load, nothing, save = FILES[name]
    damaged = DAMAGE[damage]((home / name).read_bytes())
    (home / name).write_bytes(damaged)
    if read_first:
        assert load() == nothing
    assert save() and load() != nothing
    assert (home / f"{name}.damaged-1").read_bytes() == damaged
    (message,) = notices.take()
    assert "set aside" in message and Path(name).name in message


def test_a_file_that_was_set_aside_is_not_overwritten_by_the_next(home):
    for content in ("first", "second"):
        (home / "config/settings.json").write_text(content)
        load_settings()
    assert sorted(p.read_text() for p in home.glob("config/*.damaged-*")) == ["first", "second"]


@pytest.mark.parametrize(
    "change", [{"name": 7}, {"voice": "abc"}, {"voice": ["%"]}, {"sign": None}]
)
def test_a_profile_with_a_senseless_field_is_set_aside(change, home):
    path = home / f"data/profiles/{ZOE.id}.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert list_profiles() == [] and len(list(home.rglob("*.damaged-1"))) == 1


def test_a_snapshot_that_makes_no_sense_can_be_set_aside(home):
    set_aside(home / GAME)
    assert load_game() is None and (home / "data/saved-games/1.json.damaged-1").exists()


def test_another_programs_database_is_set_aside(home):
    (home / RECORDS).unlink()
    with closing(sqlite3.connect(home / RECORDS)) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert record_rounds([ROUND]) and (home / f"{RECORDS}.damaged-1").exists()


@pytest.mark.parametrize("name", FILES)
def test_flipped_bytes_never_raise(name, home):
    load, _, save = FILES[name]
    sound = (home / name).read_bytes()
    used = [place for place, byte in enumerate(sound) if byte]
    chance = random.Random(5)
    for _ in range(40):
        content = bytearray(sound)
        for place in chance.sample(used, 2):
            content[place] = chance.randrange(256)
        (home / name).write_bytes(content)
        load()
        load_progress(ZOE.id, "tomate")
        assert save() or (home / name).read_bytes() == content


@pytest.mark.parametrize("name", FILES)
def test_a_newer_file_is_left_untouched_with_a_message(name, home):
    load, nothing, save = FILES[name]
    if name == RECORDS:
        with closing(sqlite3.connect(home / name)) as records:
            records.executescript("PRAGMA user_version = 99; PRAGMA journal_mode = WAL")
    else:
        (home / name).write_text(json.dumps({"version": 2, "shape": ["new", ZOE.id]}))
    before = fingerprints(home)
    assert load() == nothing and not save()
    assert fingerprints(home) == before
    (message,) = notices.take()
    assert "newer" in message and Path(name).name in message
    Slot(home / GAME).clear()
    assert not forget_player(ZOE.id)
    assert fingerprints(home)[Path(name)] == before[Path(name)]


def test_nothing_in_the_package_imports_pickle():
    import voicegame

    sources = [path.read_text("utf-8") for path in Path(voicegame.__file__).parent.rglob("*.py")]
    banned = ("import pickle", "from pickle", "import shelve", "allow_pickle=True")
    assert sources and not [word for word in banned for source in sources if word in source]
