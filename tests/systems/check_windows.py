"""The Windows build under Wine. scripts/check_windows.py installs what it needs, and runs it."""

import contextlib
import json
import os
import shutil
from random import Random

import pytest

from tests.support.game_process import PLAYERS, GameProcess, enrol
from tests.support.virtual_display import VirtualDisplay
from tests.support.virtual_microphone import VirtualMicrophone
from tests.support.wine import Wine, windows_path
from tests.systems import app_checks
from voicegame.cli.demo_room import take_of
from voicegame.storage.folders import log_file
from voicegame.storage.settings import Settings, save_settings
from voicegame.version import VERSION

PYTHON = r".venv\Scripts\python.exe"
# Those whose subject differs between systems. $WINDOWS_TESTS names others, such as `tests`.
TESTS = """
    tests/audio/capture/test_windows.py tests/audio/files tests/cli/test_launcher.py
    tests/cli/test_streams.py tests/hearing/words/test_model.py tests/storage/test_calibrations.py
    tests/storage/test_model.py
"""
# Opens the default microphone each way, from a thread that did not start PortAudio.
BOTH_WAYS = """
import json, threading
from voicegame.audio.capture.devices import system_backend
backend = system_backend()
device = next(each for each in backend.devices() if each.is_default)
def hear(way):
    heard = threading.Event()
    stream = backend.open(way, way.rate, way.channels, lambda x, _: x.any() and heard.set())
    stream.start()
    print(json.dumps([way.interface, heard.wait(60)]))
    stream.close()
for way in (device, device.fallback):
    (thread := threading.Thread(target=hear, args=[way])).start()
    thread.join()
"""


@pytest.fixture(scope="module")
def microphone():
    with contextlib.closing(VirtualMicrophone()) as microphone:
        yield microphone


@pytest.fixture(scope="module")
def display():
    with contextlib.closing(VirtualDisplay("960x540")) as display:
        yield display


@pytest.fixture(scope="module")
def machine(tmp_path_factory, model_path, display, microphone):
    folder = tmp_path_factory.mktemp("wine")
    with contextlib.closing(Wine(folder, {**display.env, **microphone.env})) as wine:
        wine.env["VOICEGAME_MODEL"] = windows_path(model_path)
        wine.run(wine.python, r"scripts\play.py", "--version")  # sets up
        yield wine


@pytest.fixture
def wine(machine, home):
    machine.env["VOICEGAME_HOME"] = windows_path(home)
    return machine


@pytest.fixture
def room(microphone):
    playing = microphone.play(app_checks.hiss(300), wait=False)
    yield microphone
    playing.kill()


def test_the_readmes_first_command_plays_the_demo_and_leaves_nothing(wine):
    said = wine.run(wine.python, r"scripts\play.py", "demo", "--seed", "3", SDL_VIDEODRIVER="none")
    assert "The game goes to" in said
    assert not list(wine.temporary.glob("voicegame*"))


def test_the_installed_command_finds_the_game_in_such_a_folder(wine):
    assert wine.run(r".venv\Scripts\voicegame.exe", "--version").strip() == f"voicegame {VERSION}"


def test_listen_hears_what_linux_hears(wine, tmp_path):
    arguments = app_checks.listening_arguments(tmp_path)
    app_checks.assert_same_calls(wine.run(wine.python, r"scripts\play.py", *arguments), arguments)


def test_the_microphone_is_heard_through_wasapi_and_through_mme(wine, room):
    lines = wine.run(PYTHON, "-c", BOTH_WAYS).splitlines()
    assert list(map(json.loads, lines)) == [["Windows WASAPI", True], ["MME", True]]


def test_a_round_is_won_on_the_microphone_in_the_real_window(wine, room, tmp_path):
    def shout_until(words, name):
        """As people do, call again if nothing happens."""
        for _ in range(15):
            room.play(take_of(PLAYERS["Red"], words, random))
            while event := game.next_event(4):
                if event["event"] == name:
                    return event
                words = event["signs"]["Red"] if event["event"] == "question" else words
        raise AssertionError(f"{words!r} brought no {name}: {game.events[-6:]}")

    random = Random(1)
    save_settings(Settings(checkout_seconds=0))
    arguments = ["checkout", "--seed", "4", *enrol(tmp_path, "checkout")]
    program = ("wine", wine.clone / ".venv/Scripts/python.exe", "-m", "voicegame")
    with contextlib.closing(GameProcess(*arguments, env=wine.env, program=program)) as game:
        game.wait_for("waiting", timeout=180)
        answer = shout_until("ready", "reveal")["answers"][0]
        assert shout_until(answer, "verdict")["winners"] == ["Red"]


def test_the_tests_pass(wine):
    wine.run(PYTHON, "-m", "pip", "install", "--quiet", "pytest")
    chosen = os.environ.get("WINDOWS_TESTS", TESTS).split()
    # Outside CI, a test that needs one of Linux's programs skips.
    said = wine.run(PYTHON, "-m", "pytest", "-q", "--tb=short", *chosen, timeout=1200, CI="")
    print(said)
    assert " passed" in said.splitlines()[-1], "Wine reports success for a program that was killed"


def test_the_app_is_built_and_hears_and_opens_its_menu(wine, display, model_path, tmp_path):
    print(wine.run(wine.python, r"scripts\package.py", "--model", windows_path(model_path)))
    app = wine.clone / "dist" / "voicegame"
    shutil.copy(wine.python.with_name("ucrtbase.dll"), app)  # or Wine's own is loaded first
    arguments = app_checks.listening_arguments(tmp_path)
    heard = wine.run(app / "voicegame.com", *arguments, VOICEGAME_MODEL="")
    app_checks.assert_same_calls(heard, arguments)
    seconds = app_checks.seconds_to_menu(["wine", app / "voicegame.exe"], wine.env, display)
    print(f"The menu was up after {seconds:.1f} s.")
    # `start` gives a program no console and no streams, as a double-click does.
    start = [
        "wine",
        "start",
        "/wait",
        windows_path(app / "voicegame.exe"),
        "stats",
        "--player",
        "Nobody",
    ]
    app_checks.seconds_to_box(start, wine.env, display)
    assert "no player called" in log_file().read_text("utf-8")
