"""The host's own voice comes back through the virtual microphone, in the real window."""

import contextlib
import time
from collections import Counter
from random import Random

import numpy as np
import soundfile

from tests.support.game_process import GameProcess
from tests.support.rooms import hiss
from voicegame.audio.blocks import RATE
from voicegame.cli.demo_room import warm_up_recording
from voicegame.decks.clips import load_clip
from voicegame.rules.checkout import AISLES


def say_until(game, microphone, words, *names):
    """As people do, say it again if nothing comes of it: a busy machine can lose some sound."""
    clips = [np.pad(load_clip("john", word), (0, RATE // 4)) for word in words.split()]
    for _ in range(10):
        microphone.play(0.4 * np.concatenate(clips))
        while event := game.next_event(4):
            if event["event"] in names:
                return event
    raise AssertionError(f"{words} brought no {names}: {game.events[-6:]}")


def test_the_host_answers_no_question_makes_no_call_and_is_corrected_by_voice(
    model_path, virtual_microphone, xvfb
):
    virtual_microphone.hear_speakers()
    virtual_microphone.play(hiss(180, -66), wait=False)  # or it would seem to be muted
    # No voice is known, so it has to ask. "Who was that" sounds much like "wizard".
    arguments = "checkout", "--players", "Wizard,Pirate", "--seed", "4"
    env = {**xvfb.env, **virtual_microphone.env}
    with contextlib.closing(GameProcess(*arguments, env=env)) as game:
        game.wait_for("waiting")
        assert game.next_event(3) is None, "the host said “ready”"
        reveal = say_until(game, virtual_microphone, "ready", "reveal")
        for _ in range(3):
            time.sleep(0.3)
            say_until(game, virtual_microphone, reveal["answers"][0], "question")
            asked = len(game.events)
            assert game.wait_for("verdict")["reason"] == "unclaimed"
            reveal = game.wait_for("reveal")
            since = Counter(event["event"] for event in game.events[asked:])
            assert [since[name] for name in ("call", "question", "again")] == [1, 0, 0]
        assert game.next_event(2) is None, "the host's words about the card were heard"
        correction = say_until(game, virtual_microphone, "referee pirate", "correction")
    assert correction["winners"] == ["Pirate"]


def test_a_guess_stands_while_the_host_speaks_and_falls_to_a_call_sign(
    model_path, virtual_microphone, xvfb, tmp_path
):
    arguments = ["checkout", "--players", "Wizard,Pirate", "--seed", "4"]
    for name in ("Wizard", "Pirate"):  # twins, so that it has to guess
        path = tmp_path / f"{name}.wav"
        soundfile.write(path, warm_up_recording("john", AISLES * 2, Random(name)), RATE)
        arguments += ["--enroll", f"{name}={path}"]
    virtual_microphone.hear_speakers()
    virtual_microphone.play(hiss(180, -66), wait=False)
    env = {**xvfb.env, **virtual_microphone.env}
    with contextlib.closing(GameProcess(*arguments, env=env)) as game:
        game.wait_for("waiting")
        reveal = say_until(game, virtual_microphone, "ready", "reveal")
        while sum(verdict["guess"] for verdict in game.named("verdict")) < 2:
            say_until(game, virtual_microphone, reveal["answers"][0], "verdict")
            reveal = game.wait_for("reveal")
        assert game.named("correction") + game.named("question") == []
        while not game.named("correction"):
            if (verdict := say_until(game, virtual_microphone, reveal["answers"][0], "verdict"))[
                "guess"
            ]:
                passed_over, sign = list(verdict["signs"].items())[1]
                virtual_microphone.play(np.pad(0.4 * load_clip("john", sign), (RATE // 2, 0)))
            reveal = game.wait_for("reveal")
    assert [event["winners"] for event in game.named("correction")] == [[passed_over]]
