"""`voicegame listen` as other programs rely on it."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest
import soundfile

from scripts.benchmarks.party import Party, warm_up
from voicegame.audio.blocks import RATE
from voicegame.cli import listen
from voicegame.cli.main import main

WORDS = "one,two,three,Four,five,six,check out,rooster|cockerel"


@pytest.fixture(autouse=True)
def loaded_model(speech_model, monkeypatch):
    monkeypatch.setattr(listen, "load_model", lambda path: speech_model)


def saved(path, sound):
    soundfile.write(path, sound, RATE, "PCM_16")
    return str(path)


def raw(words, seconds=2):
    party = Party(seconds)
    party.say("john", words, 0.5, take=2)
    return (party.sound * 32767).astype("<i2").tobytes()


def lines(capsys, *arguments):
    assert main(["listen", "--words", WORDS, "--json", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.fixture
def piped():
    # Tests that run in a shell's background would pass on its deafness to Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    command = [sys.executable, "-m", "voicegame", "listen", "--words", WORDS, "--audio", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--json"], bufsize=0, **pipes) as process:
        yield process
        process.kill()


def test_it_prints_a_line_for_each_call_with_its_player(tmp_path, capsys):
    party = Party(5.5)
    party.say("john", "four", 0.5, take=2)
    party.say("cori", "cockerel", 2.3)
    party.say("cori", "two", 4, take=2)
    enrol = [
        f"--enroll={name}={saved(tmp_path / f'{voice} = 1.wav', warm_up(voice))}"
        for name, voice in (("Red", "john"), ("Zoë", "cori"))
    ]
    four, rooster, two = lines(capsys, "--audio", saved(tmp_path / "a.wav", party.sound), *enrol)
    assert list(two) == ["word", "start", "end", "decided_at", "player", "likeliest", "confidence"]
    assert (four["word"], four["player"], rooster["word"]) == ("Four", "Red", "rooster")
    assert (two["player"], two["start"]) == ("Zoë", pytest.approx(4, abs=0.03))
    assert two["start"] < two["end"] <= two["decided_at"] and 0.8 < two["confidence"] <= 1
    assert four["likeliest"] == "Red"


def test_channels_name_the_player(tmp_path, capsys):
    party = Party(2, channels=2)
    party.say("john", "six", 0.5, near=1)
    audio = saved(tmp_path / "a.wav", party.sound)
    assert [c["player"] for c in lines(capsys, "--audio", audio, "--channels=A,B")] == ["B"]
    assert [c["player"] for c in lines(capsys, "--audio", audio)] == [None]


def test_without_json_it_prints_for_people(tmp_path, capsys):
    party = Party(2)
    party.say("john", "six", 0.5)
    assert (
        main(["listen", "--words", WORDS, "--audio", saved(tmp_path / "a.wav", party.sound)]) == 0
    )
    assert capsys.readouterr().out.split()[1:4] == ["s", "six", "?"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--words", "one,xqzzy"], '"xqzzy"'),
        (["--words", "one|xqzzy"], '"xqzzy"'),
        (["--words", " , |"], "--words is empty"),
        (["--words", "one,two|One"], '"One" twice'),
        (["--words", ",".join(f"w{n}" for n in range(1001))], "The most is 1000"),
        (["--enroll", "Red"], "NAME=FILE"),
        (["--enroll", "Red=missing.wav"], "missing.wav"),
        (["--enroll", "Red=quiet.wav"], "No calls were heard in quiet.wav"),
        (["--channels", "Red,Blue"], "only 1"),
        (["--channels", "Red,Red"], '"Red" twice'),
        (["--channels", ","], "a name for each channel"),
        (["--audio", "missing.wav"], "missing.wav"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    saved("quiet.wav", Party(1).sound)
    assert main(["listen", "--words", WORDS, "--audio", "quiet.wav", *arguments]) == 2
    out, error = capsys.readouterr()
    assert not out and cause in error and error.count("\n") == 1


def test_a_call_is_printed_while_the_pipe_is_open_and_ctrl_c_ends_it(piped):
    piped.stdin.write(raw("five"))
    assert json.loads(piped.stdout.readline())["word"] == "five"
    if sys.platform != "win32":
        piped.send_signal(signal.SIGINT)
        assert (piped.wait(30), piped.stderr.read()) == (130, b"")


def test_it_ends_quietly_when_its_reader_has_gone(piped):
    piped.stdout.close()
    piped.stdin.write(raw("five"))
    assert (piped.wait(30), piped.stderr.read()) == (0, b"")


def test_it_hears_the_microphone(virtual_microphone):
    command = [sys.executable, "-m", "voicegame", "listen", "--words", WORDS, "--json"]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=os.environ | virtual_microphone.env, **pipes) as process:
        try:
            assert process.stderr.readline().startswith(b"Listening")
            party = Party(2.5)
            party.say("john", "five", 1, take=2)
            virtual_microphone.play(party.sound[:, 0])
            select.select([process.stdout], [], [], 30)  # a busy machine is still listening
        finally:
            process.terminate()
        assert [json.loads(line)["word"] for line in process.stdout] == ["five"]
