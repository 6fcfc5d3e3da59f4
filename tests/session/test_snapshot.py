import json
from pathlib import Path
from random import Random

import pytest

from tests.support.tables import Table, checkout, tomate
from voicegame.assets import ASSETS
from voicegame.errors import UserError
from voicegame.games.modes import Mode
from voicegame.session.snapshot import VERSION, Snapshot, from_json, to_json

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


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def is_whole(snapshot, stored):
    """A seat's head start was used up by the deal, and is in the position."""
    for seat in stored["seats"]:
        assert not seat.pop("extra_coins", 0) and not seat.pop("fewer_cards", 0)
    return holds(json.loads(json.dumps(to_json(snapshot))), stored | {"version": VERSION})


@pytest.mark.parametrize("kind", ["tomate", "checkout"])
def test_a_game_saved_in_version_1_opens(kind):
    stored = json.loads((STORED / f"{kind}-1.json").read_text(encoding="utf-8"))
    snapshot = from_json(stored)
    assert snapshot.game.revealer == snapshot.tally.closest.winner == "Blue"
    assert [seat.sign for seat in snapshot.seats] == ["rocket", "pirate", "ninja"]
    assert is_whole(snapshot, stored)
    assert (snapshot.mode, snapshot.game.away) == (Mode.CLASSIC, ())
    assert not any(seat.little for seat in snapshot.seats)


@pytest.mark.parametrize("kind", ["tomate", "checkout"])
def test_a_game_saved_in_version_2_opens(kind):
    stored = json.loads((STORED / f"{kind}-2.json").read_text(encoding="utf-8"))
    snapshot = from_json(stored)
    assert (snapshot.mode, snapshot.game.away) == (Mode.KIDS, ("Green",))
    assert (snapshot.seats[-1].little, snapshot.tally.streak("Blue")) == (True, 1)
    assert is_whole(snapshot, stored)


def test_a_seat_that_had_a_head_start_keeps_its_coins_and_is_a_little_ones():
    stored = json.loads((STORED / "checkout-2.json").read_text(encoding="utf-8"))
    stored["seats"][0]["extra_coins"] = 2
    stored["game"]["shoppers"][0] |= {"coins": 5, "purse": 5}
    snapshot = from_json(stored)
    assert snapshot.seats[0].little and snapshot.game.shopper("Red").coins == 5


@pytest.mark.parametrize("kind", ["tomate", "checkout", "nameit"])
def test_a_game_saved_in_version_3_opens(kind):
    stored = json.loads((STORED / f"{kind}-3.json").read_text(encoding="utf-8"))
    snapshot = from_json(stored)
    assert snapshot.game.side("Red") == ("Red", "Green", "Late") and snapshot.tally.seconds > 0
    assert (snapshot.retired, len(snapshot.sitting)) == ([snapshot.seats[3].id], 32)
    assert is_whole(snapshot, stored)


def test_a_game_from_a_newer_version_says_so():
    with pytest.raises(UserError, match="newer"):
        from_json({**to_json(played(checkout())), "version": VERSION + 1})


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
