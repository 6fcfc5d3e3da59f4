"""A tiny run of the recipe, on a copy of the project and a corpus of the game's own voices."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from scripts.benchmarks.party import AISLES, clip_of, warm_up
from scripts.training.tables import DRILLS
from tests.support.requirements import require_programs
from tests.support.rooms import hiss, tune
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.hearing.dsp.layers import load_weights

PROJECT = Path(__file__).parents[2]
TINY = {
    "steps": 2,
    "batch": 2,
    "count": 3,
    "drills": "{ " + ", ".join(f"{drill} = 1" for drill in DRILLS) + " }",
    "rounds": 3,
    "talks": 1,
    "first_scenes": 3,
    "fitted_clips": 8,
    "espeak_takes": 2,
    "shouted_seconds": 4,
    "shares": [1, 1],
    "piper_words": ["seven", "teapot", "fire truck", "goat"],
    "espeak_voices": ["en-us"],
}


@pytest.fixture
def corpus(tmp_path):
    def write(name, *sounds):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        sound = np.concatenate([np.pad(one, (0, RATE // 4)) for one in sounds])
        soundfile.write(tmp_path / name, sound / np.abs(sound).max() / 2, RATE)

    rows = ["file\tword\tstart\tend"]
    for voice in VOICES:
        talk = [clip_of(voice, sentence) for sentence in TABLE_TALK]
        for name in (f"learners/{voice}_age09", f"readers/{voice}", f"raised/{voice}_angry"):
            write(f"corpus/{name}.flac", *talk, *(clip_of(voice, word) for word in AISLES * 2))
        takes = [(word, clip_of(voice, word, take)) for take in (0, 2) for word in AISLES]
        write(
            f"corpus/words/{voice}.flac",
            *(np.pad(clip, (0, RATE - len(clip))) for _, clip in takes),
        )
        rows += [f"{voice}.flac\t{w}\t{1.25 * n}\t{1.25 * n + 1}" for n, (w, _) in enumerate(takes)]
    (tmp_path / "corpus" / "words.tsv").write_text("\n".join(rows))
    write("corpus/rooms/room.flac", hiss(0.5, 0) * np.geomspace(1, 0.001, RATE // 2))
    write("corpus/noises/music.flac", tune(11, 0))
    write("corpus/noises/knock.flac", hiss(0.2, 0))
    return tmp_path / "corpus"


@pytest.fixture
def project(tmp_path):
    require_programs("espeak-ng")
    for part in ("voicegame", "scripts"):
        shutil.copytree(PROJECT / part, tmp_path / "project" / part)
    recipe = tmp_path / "project" / "scripts" / "training" / "recipe.toml"
    text = recipe.read_text()
    for key, value in TINY.items():
        text, found = re.subn(rf"^{key} = (\[[^]]*]|.*)", f"{key} = {value}", text, flags=re.M)
        assert found
    recipe.write_text(re.sub(r"^(linda|cori) = .*", "", text, flags=re.M))
    return tmp_path / "project"


def test_one_command_makes_every_weight_and_the_game_runs_on_them(project, corpus, model_path):
    folder = project / "voicegame" / "assets" / "weights"
    shipped = {path.name: path.read_bytes() for path in folder.iterdir()}

    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], cwd=project, check=True)

    train = ["scripts.training", "--corpus", corpus, "--model", model_path, "--work", "work"]
    # Two steps teach a network nothing, so the fusion's tables are heard by the shipped ones.
    run(*train, "--stages", "bank", "labels", "place", "tables", "fusion")
    run(*train, "--stages", "detector", "encoder", "extractor", "hardening")
    assert [name for name, data in shipped.items() if (folder / name).read_bytes() == data] == []
    assert len(list(folder.glob("bridge-*.npz"))) == 1
    assert all(
        np.isfinite(a).all() for path in folder.iterdir() for a in load_weights(path).values()
    )
    soundfile.write(project / "john.wav", warm_up("john"), RATE)
    run("voicegame", "listen", "--words", "one,two", "--audio", "john.wav")
