"""A saved game with one value changed is set aside, or else it plays."""

import json
from pathlib import Path

import pytest

from scripts.screens.table_states import next_card, wrong_word
from voicegame.errors import UserError
from voicegame.match.pacing import Phase
from voicegame.session.game_session import Hooks, resume
from voicegame.session.snapshot import from_json
from voicegame.session.unfinished import Unfinished
from voicegame.storage import saved_game
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

STORED = Path(__file__).parents[2] / "session" / "snapshots"
ODD = {
    str: ["teal", "", "a\0b", "Red"],
    int: [-1, 0, 99, 10**30],
    float: [-1.0, 1e300, float("nan")],
    bool: [True, False],
    type(None): ["teal", 3],
}


def stored(game):
    return json.loads((STORED / f"{game}-1.json").read_text(encoding="utf-8"))


def edits(node, path=()):
    """A list is emptied, cut or doubled. Of its members only the first is changed."""
    if isinstance(node, dict):
        for key, value in node.items():
            yield from edits(value, (*path, key))
    elif isinstance(node, list):
        yield from ((path, value) for value in ([], node[:1], node * 2) if value != node)
        yield from edits(node[0], (*path, 0)) if node else [(path, ["teal"])]
    else:
        yield from ((path, value) for value in ODD[type(node)] if value != node)


def edited(game, path, value):
    node = saved = stored(game)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return saved


def play_a_little(stage, snapshot):
    stage.stack.push(TableScreen(resume(stage.evening, Unfinished(snapshot), Hooks(1))))
    match = stage.app.screen.match
    stage.frame()
    next_card(stage, match)
    if match.phase is Phase.OPEN and len(match.game.choices) > len(match.game.answers):
        stage.say(wrong_word(match), match.game.open_to[0])
    if match.phase is Phase.OPEN:
        stage.say(match.game.answers[0], match.game.open_to[-1])
    match.end()
    stage.frame()
    assert stage.shows("Play again")
    stage.stack.quit()


@pytest.mark.parametrize("game", ["tomate", "checkout"])
def test_whatever_is_not_refused_can_be_played(stage, game):
    accepted = []
    for path, value in edits(stored(game)):
        try:
            accepted.append(from_json(edited(game, path, value)))
        except UserError as error:
            assert "damaged" in str(error) or path == ("version",)
    assert len(accepted) > 20
    for snapshot in accepted:
        play_a_little(stage, snapshot)


def test_a_colour_that_the_game_lacks_is_set_aside(stage, home):
    saved_game.Slot().save(edited("checkout", ("game", "aisles", 0, 0, "colour"), "teal"), [])
    stage.stack.push(MenuScreen(stage.evening, Hooks()))
    stage.frame()
    assert stage.shows("damaged") and not stage.shows("Resume Check Out!")
    assert saved_game.load_games() == []
    assert any(b"teal" in file.read_bytes() for file in home.rglob("1.*") if file.is_file())
