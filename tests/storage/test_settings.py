import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from voicegame.storage import folders
from voicegame.storage.settings import Settings, load_settings, save_settings, settings_file

FOLDERS = (folders.config_dir, folders.data_dir, folders.cache_dir)


def write_by_hand(encoding="utf-8", **values):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().write_text(json.dumps({"version": 1, **values}), encoding)


def test_settings_come_back_as_they_were_saved():
    changed = Settings(device="Mikrofon Ü", tomate_seconds=0, tutorials_seen=("tomate",))
    assert load_settings() == Settings()
    assert save_settings(changed) and load_settings() == changed


@pytest.mark.parametrize("field", sorted(asdict(Settings())))
def test_a_senseless_value_falls_back_alone(field):
    other = "short_pile" if field == "strict" else "strict"
    for value in ({"a": 1}, [1], -1, 10**30, float("nan"), "a\0b"):
        write_by_hand(**{field: value, other: True})
        assert load_settings() == replace(Settings(), **{other: True})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(encoding):
    write_by_hand(encoding, topics=3)
    assert load_settings().topics == 3


def test_a_field_that_this_version_does_not_know_is_kept():
    write_by_hand(confetti="lots")
    save_settings(replace(load_settings(), topics=3))
    assert json.loads(settings_file().read_text())["confetti"] == "lots"


@pytest.mark.parametrize(
    ("stored", "mode"),
    [
        ({"family_mode": True}, "kids"),
        ({"auto_handicap": True}, "kids"),
        ({"hints": "always"}, "kids"),
        ({"family_mode": False, "auto_handicap": False, "hints": "never"}, "quick"),
    ],
)
def test_a_setting_that_made_the_game_easier_becomes_kids(stored, mode):
    write_by_hand(mode="quick", **stored)
    assert load_settings() == Settings(mode=mode)


def test_voicegame_home_moves_every_folder_and_reading_creates_none(home):
    load_settings()
    assert {folder().parent for folder in FOLDERS} == {home} and not list(home.iterdir())


def test_without_voicegame_home_the_folders_are_the_users_own(monkeypatch):
    for name in ("VOICEGAME_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert all(f().is_relative_to(Path.home()) and "voicegame" in f().parts for f in FOLDERS)
