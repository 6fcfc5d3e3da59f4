"""Players and rounds to store, and other programs that use the same folders."""

import hashlib
import os
import subprocess
import sys
import textwrap
from dataclasses import replace
from datetime import datetime

from voicegame.storage.profiles import new_profile, save_profile
from voicegame.storage.records import Result, Round
from voicegame.storage.saved_game import Slot, load_games

NOON = datetime(2025, 3, 1, 12).timestamp()
DAY = 86_400


def a_player(name="Ada", sign="rocket", **fields):
    profile = replace(new_profile(name, sign), **fields)
    assert save_profile(profile)
    return profile


def a_round(player, right=True, **fields):
    result = Result.RIGHT if right else Result.WRONG
    return replace(Round(player.id, "tomate", "drill", 3, "horse", result, 1.0, NOON), **fields)


def load_game():
    """The snapshot that was saved last."""
    return next((saved.snapshot for saved in load_games()), None)


def save_game(snapshot, profile_ids):
    """Save over the game that was saved last."""
    return Slot(next((saved.path for saved in load_games()), None)).save(snapshot, profile_ids)


def fingerprints(folder):
    """A hash of every file that holds something."""
    return {
        path.relative_to(folder): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in folder.rglob("*")
        if path.is_file() and path.stat().st_size
    }


def another_game(code):
    """Start a second program on the same `$VOICEGAME_HOME`, with pipes to talk to it."""
    imports = """
        import sys
        from dataclasses import replace
        from voicegame.storage import notices, profiles, records, saved_game, settings
    """
    return subprocess.Popen(
        [sys.executable, "-uc", textwrap.dedent(imports) + textwrap.dedent(code)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ,
    )


def run_another_game(code):
    with another_game(code) as game:
        output, _ = game.communicate(timeout=60)
    assert game.returncode == 0
    return output
