"""`voicegame play --audio`: whole games through the real recogniser, on the audio's clock."""

import contextlib
import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from tests.support.game_process import PLAYERS, PipedGame, enrol
from voicegame.audio.blocks import RATE
from voicegame.cli.main import main
from voicegame.hearing.speakers.sample import unpack_all
from voicegame.session.ears import LiveEars
from voicegame.storage.settings import Settings, save_settings
from voicegame.ui.app import App

pytestmark = pytest.mark.usefixtures("model_path")


def play_to_the_end(game, callers):
    """Each round goes to the next of `callers`, who owns up if asked, or objects to a guess."""
    for caller in callers:
        event = game.be_quiet_until("reveal", "game_over")
        if event["event"] == "game_over":
            return event
        game.shout(caller, event["answers"][0])
        if (event := game.be_quiet_until("question", "verdict"))["event"] == "question":
            game.shout(caller, event["signs"][caller])
            event = game.be_quiet_until("verdict")
        if event["guess"] and event["winners"] != [caller]:
            game.shout(caller, event["signs"][caller])
            event = game.be_quiet_until("correction", "reveal")
        assert event["winners"] == [caller], game.events[-5:]
    return game.be_quiet_until("game_over")


@pytest.mark.parametrize(
    ("kind", "callers"),
    [
        ("checkout", ["Red", "Green", *["Blue"] * 9]),
        ("tomate", ["Red", "Green", "Blue", "Green", "Blue", "Red", "Blue", "Green", "Blue"]),
    ],
)
def test_a_whole_game_through_a_pipe_and_again_from_a_file(kind, callers, tmp_path):
    save_settings(Settings(topics=3, short_pile=True, pace="fast", tomate_seconds=30))
    arguments = [kind, "--players", "Red,Blue,Green", *enrol(tmp_path, kind)]
    with contextlib.closing(PipedGame(*arguments, folder=tmp_path)) as game:
        assert play_to_the_end(game, callers)["winners"] == ["Blue"]
        assert game.process.wait(30) == 0
    assert [event["round"] for event in game.named("verdict")] == list(range(1, len(callers) + 1))
    assert [event["t"] for event in game.events] == sorted(event["t"] for event in game.events)
    assert len(game.named("question") + game.named("correction")) < len(callers) / 2

    soundfile.write(tmp_path / "game.wav", np.concatenate(game.sent), RATE)
    log = tmp_path / "events.jsonl"
    arguments += ["--seed", "4"]
    assert (
        main(["play", *arguments, "--audio", str(tmp_path / "game.wav"), "--events", str(log)]) == 0
    )
    assert [json.loads(line) for line in log.read_text().splitlines()] == game.events


def test_a_table_that_skips_the_warm_up_plays_by_call_signs(tmp_path):
    with contextlib.closing(
        PipedGame("checkout", "--players", "Red,Blue,Green", folder=tmp_path)
    ) as game:
        game.shout("Green", "aisle " + game.be_quiet_until("reveal")["answers"][0])
        question = game.be_quiet_until("question")
        assert question["signs"] == {"Red": "rocket", "Blue": "pirate", "Green": "ninja"}
        game.shout("Red", "ninja")
        assert game.be_quiet_until("verdict")["winners"] == ["Green"]


def test_silence_never_pauses_and_the_program_ends_with_the_audio(home):
    done = subprocess.run(
        [sys.executable, "-m", "voicegame", "play", "checkout", "--audio", "-", "--events", "-"],
        input=bytes(2 * RATE * 110),
        capture_output=True,
    )
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, b"")
    assert [event["event"] for event in events] == ["reveal", "verdict"] * 4 + ["reveal"]
    assert events[1]["t"] - events[0]["t"] == pytest.approx(20, abs=0.3)
    assert {path.relative_to(home).parts[0] for path in home.rglob("*.json")} <= {"cache"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tomate", "--players", "Red"], "2 to 8 players"),
        (["tomate", "--players", "a,b,c,d,e,f,g,h,i"], "2 to 8 players"),
        (["tomate", "--players", "Red,Red"], "a name of their own"),
        (["tomate", "--players", "Red,red"], "a name of their own"),
        (["tomate", "--players", "Red,,Blue"], "a name of their own"),
        (["tomate", "--players", "Red,Blue", "--channels", "Red,Gold"], '"Gold" is not one of'),
        (["--players", "Red,Blue"], "Name the game"),
        (["tomate", "--teams", "Red+Blue,Blue"], "each player in one team"),
        (["tomate", "--teams", "Red+,Blue"], "each player in one team"),
        (["tomate", "--teams", "Red"], "2 to 8 players"),
        (["tomate", "--teams", "a,b,c,d,e"], "4 teams, not 5"),
        (["tomate", "--players", "Red,Blue", "--teams", "Red+Gold"], '"Gold" is not one of'),
        (["tomate", "--audio", "missing.wav"], "missing.wav"),
        (["tomate", "--deck", "missing.csv"], "missing.csv"),
        (["tomate", "--events", "no/such/folder/events"], "Cannot write the events"),
        (["tomate", "--model", "no-such-model"], "no model folder"),
    ],
)
def test_a_mistake_exits_with_2_and_says_what_to_do(arguments, message, capsys):
    assert main(["play", *arguments]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("teams", ["Red+Green,Blue", "Red + Green"])
def test_a_team_wins_with_all_of_its_players(teams, tmp_path):
    arguments = "--players", "Red,Blue,Green", "--teams", teams
    with contextlib.closing(PipedGame("checkout", *arguments, folder=tmp_path)) as game:
        game.shout("Green", game.be_quiet_until("reveal")["answers"][0])
        game.shout("Green", game.be_quiet_until("question")["signs"]["Green"])
        assert game.be_quiet_until("verdict")["winners"] == ["Green", "Red"]


def test_a_player_named_after_a_call_sign_gets_it(tmp_path):
    with contextlib.closing(
        PipedGame("checkout", "--players", "Red,Rocket", folder=tmp_path)
    ) as game:
        game.shout("Red", game.be_quiet_until("reveal")["answers"][0])
        assert game.be_quiet_until("question")["signs"] == {"Red": "pirate", "Rocket": "rocket"}


def test_enrolled_words_are_examples_on_a_live_microphone_too(tmp_path, monkeypatch):
    taught = {}
    monkeypatch.setattr(LiveEars, "teach", lambda _, samples, guesses: taught.update(samples))
    monkeypatch.setattr(App, "run", lambda app: app.ears.close())
    assert main(["play", "checkout", *enrol(tmp_path, "checkout")]) == 0
    examples = [{one.word for one in unpack_all(own) if one.exemplary} for own in taught.values()]
    assert [len(words) >= 5 for words in examples] == [True] * len(PLAYERS)


def test_name_it_is_played_together_from_a_list_with_no_warm_up_and_no_question(tmp_path):
    words = ["horse", "cow", "sheep", "tractor", "barn", "carrot", "apple", "rooster", "silo"]
    deck = tmp_path / "list.csv"
    deck.write_text("word,clue\n" + "".join(f"{w},Wort {n}\n" for n, w in enumerate(words)))
    save_settings(Settings(pace="fast"))
    arguments = ["nameit", "--deck", str(deck), "--teams", "Red+Blue"]
    with contextlib.closing(PipedGame(*arguments, folder=tmp_path)) as game:
        while (event := game.be_quiet_until("reveal", "game_over"))["event"] == "reveal":
            game.shout("Green", event["answers"][0])
    assert sorted(verdict["word"] for verdict in game.named("verdict")) == sorted(words)
    assert not game.named("question") and not any(v["guess"] for v in game.named("verdict"))
    assert event["winners"] == ["Red", "Blue"]
