"""The set-up scripts, with the real venv and pip, on a tiny project that needs no network."""

import ast
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
PYPROJECT = """
build-system = { requires = [], build-backend = "backend", backend-path = ["."] }
project = { name = "voicegame", version = "1", dependencies = [], optional-dependencies = {} }
"""
# Files in the project tell it to fail, or to hang until it is killed.
BACKEND = """
import os, pathlib, time, zipfile

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    assert not os.path.exists("fail"), "no network"
    if os.path.exists("hang"):
        pathlib.Path("hanging").touch()
        time.sleep(60)
    name, info = "voicegame-1-py3-none-any.whl", "voicegame-1.dist-info"
    with zipfile.ZipFile(os.path.join(wheel_directory, name), "w") as wheel:
        wheel.writestr("voicegame.pth", os.path.abspath("source"))
        wheel.writestr(info + "/METADATA", "Metadata-Version: 2.1\\nName: voicegame\\nVersion: 1")
        wheel.writestr(info + "/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(info + "/RECORD", "")
    return name
"""
GAME = "import sys\nif __name__ == '__main__': print(sys.argv[1:], sys.stdin.read()); sys.exit(7)"
AS_OLD_PYTHON = """
import runpy, sys
sys.argv, sys.version_info, sys.version = sys.argv[1:], (3, 9, 6), "3.9.6 (default)"
sys.path.insert(0, "scripts")
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # check.py puts the real game there
    folder = tmp_path / "a fête"
    shutil.copytree(SCRIPTS / "bootstrap", folder / "scripts" / "bootstrap")
    for script in ("play.py", "calibrate.py", "check.py"):
        shutil.copy(SCRIPTS / script, folder / "scripts")
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "source").mkdir()
    for module in ("certifi", "numpy", "platformdirs", "pygame", "soundfile", "soxr", "vosk"):
        (folder / "source" / f"{module}.py").touch()
    (folder / "source" / "voicegame.py").write_text(GAME)
    return folder


def python(project, *arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=project,
        env={**os.environ, "PIP_NO_INDEX": "1", **environment},
        input="sound",
        capture_output=True,
        text=True,
        timeout=300,
    )


@pytest.mark.skipif(os.name == "nt", reason="kills a process group")
def test_set_up_recovers_from_a_kill_and_a_failure_and_then_never_runs_again(project):
    (project / "hang").touch()
    command = [sys.executable, "scripts/play.py"]
    with subprocess.Popen(command, cwd=project, start_new_session=True) as first:
        while not (project / "hanging").exists():
            assert first.poll() is None
            time.sleep(0.1)
        os.killpg(first.pid, 9)
    (project / ".venv" / "half-installed").touch()

    (project / "hang").rename(project / "fail")
    failed = python(project, "scripts/play.py")
    assert failed.returncode == 2 and "run this command again" in failed.stderr
    assert not (project / ".venv" / "half-installed").exists()

    (project / "fail").unlink()
    started = python(project, "scripts/play.py", "listen", "--words", "a b")
    assert (started.returncode, started.stdout) == (7, "['listen', '--words', 'a b'] sound\n")
    assert "[2/3]" in started.stderr

    (project / "fail").touch()
    again = python(project, "-c", AS_OLD_PYTHON, "scripts/calibrate.py", "-h", PATH="")
    assert (again.stdout, again.stderr) == ("['calibrate', '-h'] sound\n", "")

    (project / "pyproject.toml").write_text(
        PYPROJECT.replace("dependencies = []", 'dependencies = ["x"]')
    )
    assert "Setting up" in python(project, "scripts/play.py").stderr


def test_the_game_is_found_whatever_the_code_page_and_though_its_path_file_is_skipped(project):
    (project / "source" / "voicegame.py").rename(project / "voicegame.py")
    assert python(project, "scripts/play.py").returncode == 7
    (path_file,) = {file.resolve() for file in project.glob(".venv/**/voicegame.pth")}
    assert path_file.read_bytes().isascii()
    assert (path_file.parent / path_file.read_text()).samefile(project / "source")
    path_file.unlink()  # as good as flagged hidden
    assert python(project, "scripts/play.py").returncode == 7


def test_an_old_python_with_no_newer_one_says_where_to_get_it(project):
    with (project / "scripts" / "bootstrap" / "__init__.py").open("a") as bootstrap:
        bootstrap.write("USUAL_PLACES = ()\n")
    done = python(project, "-c", AS_OLD_PYTHON, "scripts/check.py", PATH=str(project))
    assert done.returncode == 2 and "3.9.6" in done.stderr and "python.org" in done.stderr


@pytest.mark.parametrize(
    "name",
    [
        "play.py",
        "check.py",
        "calibrate.py",
        "package.py",
        "check_windows.py",
        "bootstrap/__init__.py",
    ],
)
def test_what_an_old_python_must_read_has_no_new_syntax(name):
    tree = ast.parse((SCRIPTS / name).read_text(), feature_version=(3, 7))
    for node in ast.walk(tree):
        assert not isinstance(node, ast.JoinedStr | ast.AnnAssign | ast.Starred)
        assert not getattr(node, "annotation", None) and not getattr(node, "returns", None)
