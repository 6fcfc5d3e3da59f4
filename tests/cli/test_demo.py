import re

import pytest

from voicegame.cli import demo
from voicegame.cli.main import main
from voicegame.match.news import Decided, GameOver


@pytest.mark.parametrize("game", ["checkout", "tomate", "nameit"])
def test_without_a_display_the_demo_narrates_a_whole_game(game, model_path, monkeypatch, capsys):
    monkeypatch.setattr(demo, "has_display", lambda: False)
    assert main(["demo", game, "--seed", "2"]) == 0
    told = capsys.readouterr().out
    assert len(re.findall(r"wins the round", told)) >= 4
    assert re.search(r"The game goes to (Rocket|Pirate|Ninja)", told)


def test_with_a_display_the_demo_plays_in_the_window(model_path, monkeypatch):
    followed = []

    class UnhurriedRoom(demo.DemoRoom):
        def __init__(self, voices, seed, aloud):
            super().__init__(voices, seed)  # not in real time

        def follow(self, news):
            followed.append(type(news.event))
            super().follow(news)

    monkeypatch.setattr(demo, "DemoRoom", UnhurriedRoom)
    assert main(["demo", "--seed", "2"]) == 0
    assert followed.count(Decided) >= 4
    assert followed[-1] is GameOver
