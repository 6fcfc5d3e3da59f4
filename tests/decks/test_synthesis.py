import os
import shutil
import subprocess
import sys

import espeakng_loader
import pytest

from tests.support import listening
from voicegame.audio.blocks import RATE
from voicegame.match.words import deck_vocabulary
from voicegame.rules.deck import Deck, Item, Topic
from voicegame.session.narration import name_aloud

NOT_ON_WINDOWS = pytest.mark.skipif(sys.platform == "win32", reason="its own paths are short")
SAY = """
import espeakng_loader, sys
espeakng_loader.get_data_path = lambda: sys.argv[1]
from voicegame.session.narration import name_aloud
from voicegame.storage import notices
print(name_aloud("quokka", 16000) is not None, ascii(notices.take()))
"""


def test_the_listener_understands_what_the_voice_says_for_a_spelling(speech_model):
    items = (
        *map(Item, ["t-shirt", "café", "56", "merry-go-round"]),
        Item("numbat", sounds_like="numb bat"),
    )
    vocabulary = deck_vocabulary(Deck("", (Topic("", items),)))
    clips = [name_aloud(item.word, RATE) for item in items]
    heard = [listening.best_reading(speech_model, clip, vocabulary) for clip in clips]
    assert heard == [item.word for item in items]


@pytest.mark.parametrize(
    ("name", "whole", "printed"),
    [
        ("Jürgen", True, "True []"),
        ("Jürgen", False, "voice for your own"),
        pytest.param("long" * 40, True, "True []", marks=NOT_ON_WINDOWS, id="long"),
    ],
)
def test_the_voice_starts_in_any_folder_or_says_why_not(tmp_path, name, whole, printed):
    folder = tmp_path / name / "espeak-ng-data"
    left_out = "[!e]*_dict" if whole else "*"
    shutil.copytree(
        espeakng_loader.get_data_path(), folder, ignore=shutil.ignore_patterns(left_out)
    )
    command = [sys.executable, "-c", SAY, os.fspath(folder)]
    done = subprocess.run(command, capture_output=True, timeout=120)
    assert done.returncode == 0 and printed.encode() in done.stdout
