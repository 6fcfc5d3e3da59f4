import json
from pathlib import Path
from random import Random

import pytest

from tests.support.tables import Table, checkout, tomate
from voicegame.assets import ASSETS
from voicegame.errors import UserError
from voicegame.session.snapshot import Snapshot, from_json, to_json

STORED = Path(__file__).parent / "snapshots"


def played(game):
    table = Table(game)
    table.win("Red")
    table.reveal().say(table.wrong, "Green")
    table.call(table.right, "Blue")
    table.say(table.right, "Red", after=0.3)
    return Snapshot(table.game, table.match.seats, table.match.tally)


@pytest.mark.parametrize("game", [tomate(), checkout(family=True)])
def test_a_game_comes_back_whole(game):
    snapshot = played(game)
    assert from_json(json.loads(json.dumps(to_json(snapshot)))) == snapshot


def test_a_saved_game_does_not_depend_on_where_the_game_is_installed():
    assert ASSETS.parent.parent.as_posix() not in json.dumps(to_json(played(tomate())))


@pytest.mark.parametrize("kind", ["tomate", "checkout"])
def test_a_game_saved_in_version_1_opens(kind):
    stored = json.loads((STORED / f"{kind}-1.json").read_text(encoding="utf-8"))
    snapshot = from_json(stored)
    assert snapshot.game.revealer == snapshot.tally.closest.winner == "Blue"
    assert [seat.sign for seat in snapshot.seats] == ["rocket", "pirate", "ninja"]
    assert json.loads(json.dumps(to_json(snapshot))) == stored


def test_a_game_from_a_newer_version_says_so():
    with pytest.raises(UserError, match="newer"):
        from_json({**to_json(played(checkout())), "version": 2})


@pytest.mark.parametrize("seed", range(40))
def test_a_damaged_game_is_refused_with_a_message(seed):
    random = Random(seed)
    node = saved = json.loads(json.dumps(to_json(played((tomate, checkout)[seed % 2]()))))
    key = random.choice(list(node))
    while node[key] and isinstance(node[key], dict | list) and random.random() < 0.8:
        node = node[key]
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
    node[key] = {"not": ["this"]}
    with pytest.raises(UserError, match="damaged"):
        from_json(saved)
