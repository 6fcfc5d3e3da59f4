"""The listening thread."""

import contextlib
import queue
import time

import numpy as np
import pytest

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block
from voicegame.decks.clips import load_clip
from voicegame.errors import UserError
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.session import ears as ears_module
from voicegame.session.ears import LiveEars, Task

TASK = Task(Vocabulary((Word("four"), Word("six"))))


class FedMicrophone:
    channels, name, trouble, interrupted, level = 1, "fed", None, False, 0.0

    def __init__(self):
        self._blocks, self.frames = queue.Queue(), 0

    def feed(self, sound):
        for first in range(0, len(sound) - BLOCK_FRAMES + 1, BLOCK_FRAMES):
            self._blocks.put(Block(self.frames, sound[first : first + BLOCK_FRAMES, None]))
            self.frames += BLOCK_FRAMES

    def read(self, timeout):
        with contextlib.suppress(queue.Empty):
            return self._blocks.get(timeout=timeout)

    def close(self):
        pass


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def reports(ears, word):
    quiet = np.zeros(RATE, np.float32)
    ears.source.feed(np.concatenate([quiet, load_clip("john", word), quiet]))
    heard = []
    eventually(
        lambda: heard.extend(ears.poll()) or (heard and heard[-1].now >= ears.source.frames / RATE)
    )
    return heard


def words(heard):
    return [call.word for report in heard for call in report.calls]


@pytest.fixture
def ears(speech_model):
    with contextlib.closing(LiveEars(FedMicrophone(), lambda *_: speech_model)) as ears:
        ears.task = TASK
        eventually(lambda: ears.can_hear)
        yield ears


def test_a_call_is_heard_and_can_be_played_back_from_memory(ears):
    (call,) = (call for report in reports(ears, "four") for call in report.calls)
    assert call.word == "four"
    assert (
        np.abs(ears.recent(call.start, call.end)).max() == np.abs(load_clip("john", "four")).max()
    )


def test_an_error_in_the_listening_thread_is_shown_and_listening_starts_again(ears, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Listener, "feed", lambda *_: 1 / 0)
        broken.setattr(ears_module, "RETRY_SECONDS", 0.2)
        ears.source.feed(np.zeros(BLOCK_FRAMES, np.float32))
        eventually(lambda: ears.trouble)
        assert "ZeroDivisionError" in ears.trouble
        assert ears.interrupted
    time.sleep(0.25)
    assert words(reports(ears, "six")) == ["six"]
    assert ears.trouble is None


def test_without_a_model_it_says_why_keeps_the_clock_and_can_try_again(speech_model):
    attempts = iter([UserError("The download failed."), speech_model])

    def load(progress, cancelled):
        if isinstance(outcome := next(attempts), UserError):
            raise outcome
        return outcome

    with contextlib.closing(LiveEars(FedMicrophone(), load)) as ears:
        ears.task = TASK
        eventually(lambda: ears.deaf)
        heard = reports(ears, "four")
        assert (ears.trouble, ears.interrupted, words(heard)) == ("The download failed.", False, [])
        assert heard[-1].settled == heard[-1].now
        ears.retry_model()
        eventually(lambda: ears.can_hear)
        assert words(reports(ears, "four")) == ["four"]
