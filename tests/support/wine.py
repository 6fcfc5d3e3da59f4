"""A new Windows machine under Wine, with Python for Windows and a copy of the project."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.support.requirements import require_programs

PROJECT = Path(__file__).resolve().parents[2]
USER = "Jürgen 游戏"  # a space, a letter of the code page, and two that it lacks
OVERRIDES = (
    "mscoree,mshtml=",  # or Wine offers to fetch its add-ons
    "winemenubuilder.exe=d",  # or it writes into the user's own menus
    "winedbg.exe=d",  # a crash must end the program, and not wait in a dialog
    "ucrtbase=n,b",  # numpy needs Microsoft's C library, which Python brings
)
NOT_IN_A_CLONE = (".*", "__pycache__", "build", "dist", "vosk-model*")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """`devices` are the variables of a display and a microphone. `env` is a whole environment."""

    def __init__(self, folder, devices):
        require_programs("wine", "wineserver", "micromamba")
        self.clone, self.temporary = folder / USER / "voicegame", folder / USER / "Temp"
        shutil.copytree(PROJECT, self.clone, ignore=shutil.ignore_patterns(*NOT_IN_A_CLONE))
        self.temporary.mkdir()
        self.python = self._fetch_python(folder / "python")
        inherited = {**os.environ, **devices}
        self.env = {
            **{
                k: v for k, v in inherited.items() if not k.startswith(("SDL_", "PYTHON", "PYTEST"))
            },
            "LC_ALL": "C.UTF-8",
            "PIP_COMPILE": "0",  # most modules are never imported, and Wine is slow with files
            "WINEPREFIX": str(folder / "windows"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(OVERRIDES),
        }
        (folder / "windows").mkdir()
        # Wine's services and desktop keep the pipes of whichever program starts them, and reading
        # those would never end. So they are started here, by a program that stays.
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot", "--init")
        for name in ("TEMP", "TMP"):
            key = ["HKCU\\Environment", "/f", "/v", name, "/d", windows_path(self.temporary)]
            self._quietly("wine", "reg", "add", *key)
        stay = "import ctypes, sys; ctypes.windll.user32.GetDesktopWindow(); print(); input()"
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        command = ["wine", self.python, "-u", "-c", stay]
        self._desktop = subprocess.Popen(command, env=self.env, stderr=subprocess.STDOUT, **pipes)
        assert self._desktop.stdout.readline().strip() == b""

    def run(self, *command, timeout=600, **variables):
        """Run a Windows program in the clone. Returns its output, and fails unless it succeeds."""
        done = subprocess.run(
            ["wine", *command],
            cwd=self.clone,
            env={**self.env, **variables},
            input=b"",
            capture_output=True,
            timeout=timeout,
        )
        said, complained = (text.decode("cp1252", "replace") for text in (done.stdout, done.stderr))
        assert done.returncode == 0, f"{command} ended with {done.returncode}\n{said}{complained}"
        return said

    def close(self):
        self._desktop.kill()
        self._desktop.wait()
        subprocess.run(["wineserver", "--kill"], env=self.env)  # only this prefix's
        subprocess.run(["wineserver", "--wait"], env=self.env, timeout=60)

    def _quietly(self, *command):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.env, check=True, timeout=600, **nowhere)

    @staticmethod
    def _fetch_python(folder):
        # The oldest that the game takes: it reads a .pth file in the code page.
        create = [
            "micromamba",
            "create",
            "--yes",
            "--quiet",
            "--platform=win-64",
            "-c",
            "conda-forge",
        ]
        subprocess.run([*create, "--prefix", folder, "python=3.11"], check=True, timeout=600)
        return folder / "python.exe"
