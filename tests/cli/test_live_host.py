"""The host's own voice comes back through the virtual microphone, in the real window."""

import contextlib
import time

import numpy as np

from tests.support.game_process import GameProcess
from tests.support.rooms import hiss
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import load_clip


def test_the_host_answers_no_question_makes_no_call_and_is_corrected_by_voice(
    model_path, virtual_microphone, xvfb
):
    def say(*words):
        clips = [np.pad(load_clip("john", word), (0, RATE // 4)) for word in words]
        virtual_microphone.play(0.4 * np.concatenate(clips))

    virtual_microphone.hear_speakers()
    virtual_microphone.play(hiss(180, -66), wait=False)  # or it would seem to be muted
    # No voice is known, so it has to ask. "Who was that" sounds much like "wizard".
    arguments = "checkout", "--players", "Wizard,Pirate", "--seed", "4"
    env = {**xvfb.env, **virtual_microphone.env}
    with contextlib.closing(GameProcess(*arguments, env=env)) as game:
        game.wait_for("waiting")
        assert game.next_event(3) is None, "the host said “ready”"
        for _ in range(10):  # the model may still be loading
            say("ready")
            if (reveal := game.next_event(4)) and reveal["event"] == "reveal":
                break
        for number in range(3):
            reveal = game.wait_for("reveal") if number else reveal
            time.sleep(0.3)
            say(reveal["answers"][0])
            assert game.wait_for("verdict")["reason"] == "unclaimed"
        game.wait_for("reveal")
        time.sleep(0.3)
        say("referee", "pirate")
        assert game.wait_for("correction", timeout=15)["winners"] == ["Pirate"]
    assert [len(game.named(name)) for name in ("question", "call", "again")] == [3, 3, 0]
