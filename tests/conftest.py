"""Fixtures for all tests. None reaches the user's own files or the model's site."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.model import fetch_test_copy
from tests.support.requirements import unavailable
from tests.support.virtual_display import VirtualDisplay
from tests.support.virtual_microphone import VirtualMicrophone
from voicegame.errors import UserError
from voicegame.storage import model_download, notices
from voicegame.storage.model import find_model

INSTALLED_MODEL = pytest.StashKey[Path | None]()


def pytest_configure(config):
    """Runs before any test is imported, and holds for the processes that tests start."""
    try:
        config.stash[INSTALLED_MODEL] = find_model(None)  # while the user's cache is in sight
    except UserError as error:
        raise pytest.UsageError(str(error)) from None
    scratch = Path(tempfile.mkdtemp(prefix="voicegame-tests"))
    config.add_cleanup(lambda: shutil.rmtree(scratch, ignore_errors=True))
    # Whatever tries to download finds a missing file: also a test that unsets the variable.
    model_download.URL = (scratch / "tests-never-download.zip").as_uri()
    os.environ.update(
        VOICEGAME_MODEL_URL=model_download.URL,
        VOICEGAME_HOME=str(scratch),
        SDL_VIDEODRIVER="dummy",
        SDL_AUDIODRIVER="dummy",
    )


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty `$VOICEGAME_HOME` for each test, and no notices of earlier ones."""
    notices.take()
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VOICEGAME_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def model_path(pytestconfig):
    """The model's folder. Also sets `$VOICEGAME_MODEL`, for commands that a test runs."""
    try:
        path = (pytestconfig.stash[INSTALLED_MODEL] or fetch_test_copy()).resolve()
    except UserError as error:
        unavailable(str(error))
    os.environ["VOICEGAME_MODEL"] = str(path)
    return path


@pytest.fixture(scope="session")
def speech_model(model_path):
    from voicegame.hearing.words.model import SpeechModel

    return SpeechModel(model_path)


@pytest.fixture
def evening():
    from scripts.screens.stage import ScriptedEars
    from voicegame.session.evening import Evening
    from voicegame.storage.settings import Settings

    with contextlib.closing(Evening(ScriptedEars(), Settings())) as evening:
        yield evening


@pytest.fixture
def virtual_microphone():
    with contextlib.closing(VirtualMicrophone()) as microphone:
        yield microphone


@pytest.fixture(scope="session")
def xvfb():
    with contextlib.closing(VirtualDisplay()) as display:
        yield display
