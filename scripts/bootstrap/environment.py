"""Makes the project's own virtual environment, once."""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path

from bootstrap import PROJECT, PYTHON, VENV, become, suitable

CACHE = Path(PROJECT, ".cache")
LOG = CACHE / "setup.log"
# Exists while the environment is being changed. If it outlives a run, that run was cut short.
UNFINISHED = CACHE / "setup.unfinished"
LOCATION = Path(VENV, "voicegame-location")
IMPORTS = "import voicegame, certifi, numpy, platformdirs, pygame, soundfile, soxr, vosk"
NEWS = ("Downloading ", "Using cached ", "Installing collected", "WARNING: Retrying")


class SetupError(Exception):
    """The message says what to do."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)  # standard output belongs to the game's command


def _stamp(extra: str) -> Path:
    """A file that exists once these very requirements are installed for this very folder."""
    project = tomllib.loads(Path(PROJECT, "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [PROJECT, project["dependencies"], project["optional-dependencies"].get(extra)]
    return Path(VENV, f"voicegame-ready-{hashlib.sha256(ascii(wanted).encode()).hexdigest()[:16]}")


def _ready(extra: str) -> bool:
    return os.path.exists(PYTHON) and _stamp(extra).exists() and not UNFINISHED.exists()


@contextlib.contextmanager
def _alone() -> Iterator[None]:
    """Wait for a set-up in another window. The system drops the lock when its holder dies."""
    with (CACHE / "setup.lock").open("w") as lock:
        waiting = False
        while True:
            try:
                if sys.platform == "win32":
                    import msvcrt

                    msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    import fcntl

                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except (BlockingIOError, PermissionError):
                if not waiting:
                    say("Waiting for the set-up in another window...")
                waiting = True
                time.sleep(0.5)
        yield


def _run(*command: str) -> bool:
    """Log all output and show the lines that tell of progress."""
    with (
        LOG.open("a", encoding="utf-8") as log,
        subprocess.Popen(
            command,
            cwd=PROJECT,
            env={**os.environ, "PIP_USER": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"},
            stdin=subprocess.DEVNULL,  # it may hold the game's audio
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process,
    ):
        for line in process.stdout or ():
            log.write(line)
            if line.strip().startswith(NEWS) and ".metadata" not in line:
                say(f"      {_shorten(line.strip())}")
    return process.returncode == 0


def _shorten(news: str) -> str:
    if news.startswith("Installing"):
        return "unpacking..."
    if news.startswith("WARNING"):
        return "no answer from the network, trying again..."
    file, bracket, size = news.partition(" (")
    package = file.split()[-1].rpartition("/")[2].partition("-")[0]
    return package + bracket + size


def _failure(advice: str) -> SetupError:
    ending = LOG.read_text("utf-8").strip().splitlines()[-4:]
    quoted = "".join(f"  | {line[:200]}\n" for line in ending)
    return SetupError(f"{quoted}{advice}\nThe whole story is in {LOG}.")


def _create() -> None:
    # The running Python may be the one in the folder that is about to go.
    base = str(getattr(sys, "_base_executable", sys.executable))
    shutil.rmtree(VENV, ignore_errors=True)
    if _run(base, "-m", "venv", "--clear", VENV):
        return
    # Debian leaves out the part of venv that installs pip, but may have a pip of its own.
    bare = _run(base, "-m", "venv", "--clear", "--without-pip", VENV)
    if not (bare and _run(base, "-m", "pip", "--python", PYTHON, "install", "pip")):
        raise _failure(
            "Python cannot make a virtual environment. On Debian or Ubuntu, run\n"
            "  sudo apt install python3-venv\nand then this command again."
        )


def _reusable() -> bool:
    # Its programs hold the folder's path, so a moved environment is of no use.
    here = not LOCATION.exists() or LOCATION.read_bytes() == os.fsencode(PROJECT)
    return here and suitable([PYTHON]) and _run(PYTHON, "-m", "pip", "--version")


def _shorten_paths() -> None:
    """Make the editable install's path relative, and so plain ASCII.

    pip writes it in UTF-8, and Python before 3.12.4 reads it in Windows' code page.
    """
    folder = "Lib" if os.name == "nt" else "lib/*"
    for file in Path(VENV).glob(f"{folder}/site-packages/*voicegame*.pth"):
        target, project = Path(file.read_text("utf-8", "replace").strip()), Path(PROJECT)
        if target.is_absolute() and target.resolve().is_relative_to(project.resolve()):
            target = project / target.resolve().relative_to(project.resolve())
            file.write_text(os.path.relpath(target, file.parent), "utf-8")


def _install(extra: str) -> None:
    say("Setting up voicegame. This needs the internet and a minute or two, only this once.")
    LOG.write_text("")
    reusable = not UNFINISHED.exists() and _reusable()
    UNFINISHED.touch()
    say(f"[1/3] Preparing {VENV}")
    if not reusable:
        _create()
    LOCATION.write_bytes(os.fsencode(PROJECT))
    say("[2/3] Installing libraries")
    target = f".[{extra}]" if extra else "."
    if not _run(PYTHON, "-u", "-m", "pip", "install", "--prefer-binary", "--editable", target):
        UNFINISHED.unlink()  # pip undoes a failed install, so a game that worked still does
        raise _failure(
            "The libraries could not be installed. Check the internet connection and the free "
            "disk space, and run this command again."
        )
    _shorten_paths()
    say("[3/3] Checking them")
    if not _run(PYTHON, "-P", "-c", IMPORTS):
        raise _failure("A library does not load. Run this command again to start afresh.")
    for old in Path(VENV).glob("voicegame-ready-*"):
        old.unlink()
    _stamp("").touch()
    _stamp(extra).touch()
    UNFINISHED.unlink()
    say("Ready.")


def prepare(extra: str = "") -> None:
    """Install the project, with one of its extras if named. Exits with a message on failure."""
    # Python skips a .pth file that is flagged hidden, as iCloud does to everything in `.venv`.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (PROJECT, os.getenv("PYTHONPATH"))))
    try:
        if not _ready(extra):
            CACHE.mkdir(exist_ok=True)
            with _alone():
                if not _ready(extra):
                    _install(extra)
    except KeyboardInterrupt:
        say("\nSet-up was stopped. Run the same command to start it again.")
        sys.exit(130)
    except SetupError as error:
        say(str(error))
        sys.exit(2)
    except OSError as error:
        say(f"Cannot set up in {PROJECT}: {error.strerror}.")
        say("Free some space, or move the folder to a place where you can write.")
        sys.exit(2)


def run_game(arguments: list[str]) -> None:
    prepare()
    become([PYTHON, "-P", "-m", "voicegame", *arguments])
