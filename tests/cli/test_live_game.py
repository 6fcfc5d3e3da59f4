"""The real window under Xvfb, sounddevice on a virtual microphone, and the real Vosk."""

import contextlib
import time
from random import Random

import pytest

from tests.support.game_process import PLAYERS, GameProcess, enrol
from voicegame.cli.demo_room import take_of
from voicegame.storage.settings import Settings, save_settings


class LiveGame(GameProcess):
    def __init__(self, kind, folder, microphone, display):
        arguments = [kind, "--players", "Red,Blue,Green", "--seed", "4", *enrol(folder, kind)]
        super().__init__(*arguments, env={**display.env, **microphone.env})
        self._microphone, self._random = microphone, Random(1)

    def shout_until(self, player, words, *names):
        """As people do, call again if nothing happens."""
        for _ in range(8):
            self._microphone.play(take_of(PLAYERS[player], words, self._random))
            while event := self.next_event(4):
                if event["event"] in names:
                    return event
        raise AssertionError(f"{words!r} brought no {names}: {self.events[-6:]}")

    def win_round(self, player, reveal):
        time.sleep(0.3)
        event = self.shout_until(player, reveal["answers"][0], "question", "verdict")
        if event["event"] == "question":
            time.sleep(2.2)  # the host asks
            event = self.shout_until(player, event["signs"][player], "verdict")
        if event["guess"] and event["winners"] != [player]:
            event = self.shout_until(player, event["signs"][player], "correction")
        assert event["winners"] == [player], self.events[-6:]

    def begin(self):
        self.wait_for("waiting")
        return self.shout_until("Red", "ready", "reveal")


@pytest.fixture
def start(model_path, virtual_microphone, xvfb, tmp_path):
    save_settings(Settings(topics=3, short_pile=True, pace="fast", tomate_seconds=30))
    with contextlib.ExitStack() as stack:
        yield lambda kind: stack.enter_context(
            contextlib.closing(LiveGame(kind, tmp_path, virtual_microphone, xvfb))
        )


@pytest.mark.parametrize(
    ("kind", "callers"),
    [
        ("checkout", ["Red", *["Green"] * 9]),
        ("tomate", ["Red", "Green", "Blue", "Green", "Blue", "Red", "Green", "Green", "Blue"]),
    ],
)
def test_a_whole_game_by_voice_while_it_hears_its_own_speakers(
    start, virtual_microphone, kind, callers
):
    virtual_microphone.hear_speakers()
    game = start(kind)
    event = game.begin()
    for caller in callers:
        game.win_round(caller, event)
        event = game.wait_for("reveal", "game_over")
    assert (event["event"], event["winners"]) == ("game_over", ["Green"])
    assert [call["outcome"] for call in game.named("call")] == ["won"] * len(callers)


def test_unplugging_the_microphone_pauses_the_game_and_the_round_is_replayed(
    start, virtual_microphone
):
    game = start("checkout")
    interrupted = game.begin()
    virtual_microphone.unplug()
    assert game.wait_for("pause")["reason"] == "microphone"
    virtual_microphone.plug()
    replayed = game.wait_for("reveal")
    assert (replayed["round"], replayed["answers"]) == (1, interrupted["answers"])
    game.win_round("Blue", replayed)
