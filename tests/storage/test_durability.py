"""Kills, full disks and read-only folders, each real and each in a forked process."""

import itertools
import json
import os
import shutil
import signal
import sqlite3
import sys
import tempfile
import traceback
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.stored import fingerprints, load_game
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.storage import background, notices
from voicegame.storage.database import database_file
from voicegame.storage.profiles import Profile, forget_player, list_profiles, save_profile
from voicegame.storage.records import Result, Round, record_rounds, rounds_of
from voicegame.storage.saved_game import Slot, saved_games_dir
from voicegame.storage.settings import Settings, load_settings, save_settings

if sys.platform != "linux":
    pytest.skip("forks, and limits the size of files", allow_module_level=True)

import resource

NOBODY = 65534
BATCH = 150


def save_rounds(n):
    return record_rounds(
        Round("ada", "tomate", "drill", 3, "horse", Result.RIGHT, 1.0, 1e9 + n, id=n * BATCH + i)
        for i in range(BATCH)
    )


# For each kind of file: store its nth contents, and find out which contents it has.
STORES = {
    "settings": (
        lambda n: save_settings(Settings(tie_window_ms=n)),
        lambda: load_settings().tie_window_ms,
    ),
    "profile": (
        lambda n: save_profile(Profile("ada", str(n), "rocket", (Voiceprint(bytes(500)),))),
        lambda: int(list_profiles()[0].name),
    ),
    "saved game": (
        lambda n: Slot(saved_games_dir() / "1.json").save({"round": n}, ["ada"]),
        lambda: load_game()["round"],
    ),
    "records": (save_rounds, lambda: len(rounds_of("ada")) / BATCH),
}
every_store = pytest.mark.parametrize(("save", "load"), STORES.values(), ids=STORES)


@pytest.fixture(autouse=True)
def no_earlier_notices():
    background.flush()
    notices.take()


def in_a_child(work):
    """Return what `work` returns in a forked process, or "killed"."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            os.write(writer, json.dumps(work()).encode())
        except BaseException:
            os.write(writer, json.dumps(traceback.format_exc()).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        answer = pipe.read()
    return "killed" if os.WIFSIGNALED(os.waitpid(child, 0)[1]) else json.loads(answer)


def killed_at_call(number, work):
    """Run `work`, and die just before its nth call that reaches a file."""
    calls = itertools.count()
    reaching = {"open", "write", "flush", "fsync", "replace", "rename", "unlink", "close"}
    reaching |= {"execute", "executemany", "executescript", "commit", "__exit__"}

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in reaching and next(calls) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    def watched():
        sys.setprofile(watch)
        result = work()
        sys.setprofile(None)
        return result

    return in_a_child(watched)


def with_room_for(size, work, fatal=False):
    """The kernel stops any file at `size` bytes, and then fails the write or kills the writer."""

    def limited():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        return work()

    return in_a_child(limited)


def assert_nothing_was_damaged(home):
    assert notices.take() == []
    assert not list(home.rglob("*.damaged-*"))
    if database_file().exists():
        with closing(sqlite3.connect(database_file())) as records:
            assert records.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@every_store
def test_a_kill_between_any_two_steps_leaves_the_old_contents_or_the_new(save, load, home):
    assert save(1)
    seen = set()
    for step in itertools.count():
        outcome = killed_at_call(step, lambda: save(2))
        seen.add(in_a_child(load))
        if outcome != "killed":
            break
    assert outcome is True and step > 5 and seen == {1, 2}
    assert load() == 2
    assert_nothing_was_damaged(home)


@every_store
def test_a_kill_during_the_very_first_write_leaves_nothing_in_the_way(save, load, home):
    for step in itertools.count():
        shutil.rmtree(home)
        home.mkdir()
        if killed_at_call(step, lambda: save(1)) != "killed":
            break
        assert in_a_child(lambda: [save(1), load(), notices.take()]) == [True, 1, []]
    assert step > 5


@every_store
def test_a_kill_part_way_through_the_bytes_keeps_the_old_contents(save, load, home):
    assert save(1)
    size = kills = 0
    while with_room_for(size, lambda: save(2), fatal=True) == "killed":
        assert load() == 1
        size, kills = size * 5 // 4 + 7, kills + 1
    assert kills > 3 and load() == 2
    assert_nothing_was_damaged(home)


def test_forgetting_can_be_finished_after_a_kill_at_any_step(home):
    def set_up():
        return [save(1) for save, _ in STORES.values()]

    for step in itertools.count(0, 2):
        assert in_a_child(set_up) == [True] * len(STORES)
        outcome = killed_at_call(step, lambda: forget_player("ada"))
        still_listed, traces = in_a_child(
            lambda: [bool(list_profiles()), bool(rounds_of("ada") or load_game())]
        )
        assert still_listed or not traces
        if outcome != "killed":
            break
    assert outcome is True and not still_listed
    assert_nothing_was_damaged(home)


@every_store
@pytest.mark.parametrize("room", [0, 20])
def test_a_full_disk_keeps_the_old_contents_and_says_so(save, load, room, home):
    assert save(1)
    before = fingerprints(home)
    saved, (message,) = with_room_for(room, lambda: [save(2), notices.take()])
    assert not saved and "Could not save" in message and "full" in message
    assert load() == 1 and fingerprints(home) == before
    assert save(2) and load() == 2


def test_a_disk_that_fills_in_the_middle_of_a_transaction_keeps_the_old_rounds(home):
    assert all(save_rounds(n) for n in range(1, 9))
    room = database_file().stat().st_size
    assert with_room_for(room, lambda: save_rounds(9)) is False
    assert len(rounds_of("ada")) == 8 * BATCH
    assert_nothing_was_damaged(home)


@pytest.fixture
def open_home(monkeypatch):
    """A home that a user without privileges can reach, since root may write anywhere."""
    with tempfile.TemporaryDirectory() as folder:
        if os.getuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
        monkeypatch.setenv("VOICEGAME_HOME", folder)
        yield Path(folder)


def unprivileged(work):
    def demoted():
        if os.getuid() == 0:
            os.setuid(NOBODY)
        return work()

    return in_a_child(demoted)


@every_store
@pytest.mark.parametrize("files_too", [False, True])
def test_a_read_only_folder_is_still_read_and_says_why_it_cannot_save(
    save, load, files_too, open_home
):
    assert unprivileged(lambda: save(1)) is True
    for path in [open_home, *open_home.rglob("*")]:
        if path.is_dir() or files_too:
            path.chmod(0o500 if path.is_dir() else 0o400)
    before = fingerprints(open_home)
    saved, found, (message,) = unprivileged(lambda: [save(2), load(), notices.take()])
    assert (saved, found) == (False, 1) and "read-only" in message
    assert fingerprints(open_home) == before


@every_store
def test_a_file_that_may_not_be_read_is_not_replaced(save, load, open_home):
    assert unprivileged(lambda: save(1)) is True
    (path,) = (open_home / name for name in fingerprints(open_home))
    before = path.read_bytes()
    path.chmod(0)
    assert unprivileged(lambda: [save(2), bool(notices.take())]) == [False, True]
    path.chmod(0o600)
    assert path.read_bytes() == before


def test_a_home_that_may_not_be_entered_stops_nothing(open_home):
    open_home.chmod(0)

    def use_everything():
        saved = [save(1) for save, _ in STORES.values()]
        forget_player("ada")
        return [any(saved), load_settings() == Settings(), list_profiles(), load_game()]

    assert unprivileged(use_everything) == [False, True, [], None]
    open_home.chmod(0o700)


@every_store
def test_a_home_that_is_a_file_stops_nothing(save, load, tmp_path, monkeypatch):
    (tmp_path / "home").write_text("mine")
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path / "home"))
    assert not save(1)
    assert "Could not save" in notices.take()[0]
    assert (tmp_path / "home").read_text() == "mine"
