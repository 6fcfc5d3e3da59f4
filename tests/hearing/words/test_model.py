"""Loading a model, and what is read from it."""

import errno
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import vosk

from scripts.benchmarks.party import Party
from tests.support.listening import words
from voicegame.errors import UserError
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.words import adaptation
from voicegame.hearing.words import model as model_module
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.word_list import Fillers, ranked_words


def fake_model(folder, *files):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"not what Vosk expects")
    return folder


def hears_a_call(model):
    party = Party(2)
    party.say("john", "four", 0.5)
    return words(model, party.sound) == ["four"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ((), "no folder"),
        (("notes.txt",), "holds no Vosk model"),
        (("am/final.mdl", "graph/HCLG.fst"), "large one, which ignores word lists"),
        (("am/final.mdl", "graph/HCLr.fst"), "Gr.fst is missing"),
        (("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"), "model.conf is missing"),
        (
            ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", "conf/model.conf", "conf/mfcc.conf"),
            "damaged",
        ),
    ],
)
def test_a_wrong_folder_is_refused_with_its_cause(tmp_path, files, cause):
    with pytest.raises(UserError, match=cause):
        SpeechModel(fake_model(tmp_path / "model", *files))


def test_it_knows_words_and_phrases_but_not_its_own_symbols(speech_model):
    assert all(map(speech_model.knows, ["horse", "Check  Out", "it's a"]))
    unknown = ["", " ", "xqzzy", "check xqzzy", "[unk]", "<eps>", "#0", "a\0b", "\ud800", 'a"b']
    assert not any(map(speech_model.knows, unknown))


def test_a_word_needs_one_spelling_that_the_model_knows(speech_model):
    Listener(speech_model, Vocabulary((Word("xqzzy", ("horse",)),), lead_ins=("xqzzy",)))
    with pytest.raises(UserError, match="xqzzy"):
        Listener(speech_model, Vocabulary((Word("xqzzy"),)))


def test_the_commonest_words_come_from_the_model(model_path, speech_model):
    commonest = ranked_words(model_path)[:20]
    assert len(commonest) == 20 and {"the", "and", "you"} < set(commonest)
    assert all(map(speech_model.knows, speech_model.fillers.common))


def test_a_compound_is_listed_under_each_part_that_is_a_word():
    fillers = Fillers.among(["man", "snow", "snowman", "snows", "snowy", "manage"])
    assert fillers.compounds == {"snow": ["snowman"], "man": ["snowman"]}


@pytest.mark.parametrize("size", [0, 30, 5_000, 4_000_000])
def test_a_language_model_that_cannot_be_read_has_no_common_words(model_path, tmp_path, size):
    with (model_path / "graph" / "Gr.fst").open("rb") as whole:
        (tmp_path / "Gr.fst").write_bytes(whole.read(size))
    assert ranked_words(tmp_path) == []


def test_it_listens_without_common_words(speech_model, monkeypatch):
    monkeypatch.setattr(speech_model, "fillers", Fillers([], {}))
    assert hears_a_call(speech_model)


def test_windows_with_accents_in_every_path_and_no_links(model_path, tmp_path, monkeypatch):
    """Windows is simulated: links are refused, and Vosk cannot open a name that is not ASCII."""

    def refuse(*_):
        raise PermissionError

    def narrow_model(path, load=vosk.Model):
        assert path.isascii()
        return load(path)

    (scratch := tmp_path / "Zoë").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(model_module, "WINDOWS", True)
    monkeypatch.setattr(Path, "symlink_to", refuse)
    monkeypatch.setattr(Path, "hardlink_to", refuse)
    monkeypatch.setattr(vosk, "Model", narrow_model)
    folder = os.getcwd()
    assert hears_a_call(SpeechModel(model_path))
    assert os.getcwd() == folder and not any(scratch.iterdir())


def test_a_step_that_fails_is_named_and_never_gives_an_unadapted_model(
    model_path, tmp_path, monkeypatch
):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(UserError, match=r"gone.*TMPDIR"):
        SpeechModel(model_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(shutil, "copyfile", full_disk)
    with pytest.raises(UserError, match=r"No space left.*Free some space"):
        SpeechModel(model_path)
    monkeypatch.setattr(adaptation, "CORRECTIONS", [tmp_path / "lost.npz"])
    with pytest.raises(UserError, match=r"lost\.npz is missing"):
        SpeechModel(model_path)
    assert not any(tmp_path.iterdir())


def test_what_a_kill_leaves_while_loading_is_cleared_by_the_next_start(
    model_path, tmp_path, monkeypatch
):
    dies = (
        "import os, sys; from voicegame.hearing.words import model; "
        "model._load = lambda *_: os._exit(9); model.SpeechModel(sys.argv[1])"
    )
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    subprocess.run([sys.executable, "-c", dies, model_path])
    assert list(tmp_path.glob("*/am/final.mdl"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    SpeechModel(model_path)
    assert not any(tmp_path.iterdir())


def test_the_adapted_copy_is_made_once_and_again_if_it_is_damaged(
    model_path, tmp_path, monkeypatch
):
    made, adapted = [], adaptation.adapted
    monkeypatch.setattr(adaptation, "adapted", lambda data: made.append(1) or adapted(data))
    SpeechModel(model_path, tmp_path)
    assert hears_a_call(SpeechModel(model_path, tmp_path)) and len(made) == 1
    [weights] = tmp_path.glob("*/am/final.mdl")
    weights.write_bytes(b"damaged")
    assert hears_a_call(SpeechModel(model_path, tmp_path)) and len(made) == 2


def test_a_cache_that_cannot_be_written_costs_only_time(model_path, tmp_path):
    (tmp_path / "a file").write_text("")
    assert hears_a_call(SpeechModel(model_path, tmp_path / "a file" / "cache"))
