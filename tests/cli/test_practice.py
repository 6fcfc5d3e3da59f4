"""Practice by voice: synthetic clips through the real recogniser and the real window."""

import contextlib
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.screens.stage import Stage
from tests.support.rooms import hiss
from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block
from voicegame.audio.capture.microphone import Microphone
from voicegame.cli.main import main
from voicegame.decks.clips import load_clip
from voicegame.match.pacing import Phase
from voicegame.session.ears import LockstepEars
from voicegame.storage.profiles import list_profiles
from voicegame.ui.app import App
from voicegame.ui.screens.practice.drill import DrillScreen
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.screens.practice.screen import PracticeScreen


class Room:
    """A source that gives out the sound that it was handed, and nothing until it gets more."""

    channels = 1

    def __init__(self):
        self.first, self.sound = 0, np.zeros(0, np.float32)

    def add(self, sound):
        noise = hiss(len(sound) / RATE + 0.01, -60, seed=self.first)[: len(sound)]
        self.sound = np.concatenate([self.sound, sound + noise], dtype=np.float32)

    def read(self, timeout):
        if len(self.sound) < BLOCK_FRAMES:
            return None
        block = Block(self.first, self.sound[:BLOCK_FRAMES, None])
        self.first, self.sound = self.first + BLOCK_FRAMES, self.sound[BLOCK_FRAMES:]
        return block

    def close(self):
        pass


@pytest.fixture
def stage(speech_model):
    with contextlib.closing(Stage((640, 360), LockstepEars(Room(), speech_model))) as stage:
        yield stage


def sound(stage, samples):
    room = stage.app.ears.source
    room.add(samples)
    while len(room.sound) >= BLOCK_FRAMES:
        stage.frame()


def quiet_until(stage, happened):
    for _ in range(150):
        if happened():
            return
        sound(stage, np.zeros(RATE // 10))
    pytest.fail(f"Still waiting, with this on the screen: {stage.texts}")


def say(stage, words, after=0.5):
    sound(stage, np.concatenate([np.zeros(round(after * RATE)), load_clip("john", words)]))


@pytest.mark.parametrize(
    "game", ["tomate", "checkout", "nameit", None], ids=lambda game: game or "today"
)
def test_a_drill_hears_right_and_wrong_calls_and_times_them_from_their_start(stage, game):
    stage.stack.push(PracticeScreen(stage.evening, game, seed=2))
    if game is None:
        stage.click("Today")
    quiet_until(stage, lambda: isinstance(stage.app.screen, DrillScreen))
    drill = stage.app.screen.drill
    say(stage, "ready", after=1)
    for n, (right, after) in enumerate([(True, 0.6), (True, 0.8), (False, 0.9), (True, 1.4)]):
        quiet_until(stage, lambda: drill.phase is Phase.OPEN)
        words = (w for w in drill.game.choices if not drill.last or w != drill.last.card)
        word = next(w for w in words if (w in drill.game.answers) == right)
        say(stage, word, after - (drill.now - drill.phase_began))
        quiet_until(stage, lambda n=n: len(drill.attempts) > n)
        assert (drill.last.said, drill.last.right) == (word, right)
        assert drill.last.reaction == pytest.approx(after, abs=0.1)


def test_learning_passes_the_word_on_show_and_no_other(stage):
    screen = LearnScreen(stage.evening)
    stage.stack.push(screen)
    first = screen.word
    other = screen.vocabulary.words[20].name
    say(stage, other, after=1)
    quiet_until(stage, lambda: stage.shows(f"I heard “{other}”"))
    say(stage, first)
    quiet_until(stage, lambda: screen.word != first)
    assert screen.understood == {first}


def test_the_command_opens_the_drill_for_the_named_player(model_path, monkeypatch):
    class NoMicrophone(Microphone):
        def __init__(self, *_):
            super().__init__(backend=SimpleNamespace(devices=list))

    seen, step = [], App.step

    def step_until_the_drill(app, thrifty):
        step(app, thrifty)
        seen.append(app.screen)
        if isinstance(app.screen, DrillScreen) or len(seen) > 300:
            app.stack.quit()

    monkeypatch.setattr("voicegame.cli.window.Microphone", NoMicrophone)
    monkeypatch.setattr(App, "step", step_until_the_drill)
    for name in ("Ada", "ada"):
        assert main(["practice", "checkout", "--player", name]) == 0
        assert seen[-1].drill.game.key == "checkout"
    assert [profile.name for profile in list_profiles()] == ["Ada"]


def test_mistakes_on_the_command_line_get_a_message(model_path, tmp_path, capsys):
    assert main(["practice", "tomate", "--deck", str(tmp_path / "missing.csv")]) == 2
    assert "missing.csv" in capsys.readouterr().err
    assert main(["practice", "--player", " "]) == 2
    assert "name" in capsys.readouterr().err
