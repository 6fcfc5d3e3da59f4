"""What the records say of a match."""

import pytest

from tests.support.evenings import next_card, say, wait, win
from tests.support.stored import a_player
from voicegame.decks.reading import load_deck
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.storage import background, database
from voicegame.storage.progress import load_progress
from voicegame.storage.sittings import list_sittings, load_sitting

NAMES = ("Ada", "Bo", "Cy", "Di")


@pytest.fixture
def session(evening):
    party = Party()
    for name in NAMES:
        party.join(a_player(name))
    return deal(evening, "tomate", party, load_deck("farm"), Hooks(1))


def recorded(session):
    session.finish()
    background.flush()
    (listed,) = list_sittings()
    return load_sitting(listed.id)[1]


def test_every_seat_has_a_row_that_says_what_it_did(session):
    next_card(session)
    game = session.match.game
    say(session, next(word for word in game.choices if word not in game.answers), "Cy")
    say(session, game.answers[0], "Ada")
    session.evening.ears.time -= 0.5
    say(session, game.answers[0], "Bo")
    rounds = recorded(session)
    assert [(one.player, one.result) for one in rounds] == [
        ("Ada", "right"),
        ("Bo", "beaten"),
        ("Cy", "wrong"),
        ("Di", "silent"),
    ]
    assert rounds[2].reaction < rounds[0].reaction < rounds[1].reaction
    assert [one.counts for one in rounds] == [True, True, True, False]


@pytest.mark.parametrize("plays_on", [False, True])
def test_rounds_that_a_full_disk_refused_are_stored_once_there_is_room(
    session, monkeypatch, plays_on
):
    win(session, "Ada")
    background.flush()
    with monkeypatch.context() as full_disk:
        full_disk.setattr(database, "write", lambda work: False)
        session.match.overrule(("Bo",))
        win(session, "Cy")
        win(session, "Ada")
        session.match.undo()
        wait(session, 0.1)
        background.flush()
    if plays_on:
        win(session, "Di")
    winners = [one.player for one in recorded(session) if one.right]
    assert winners == ["Bo", "Cy", "Di"][: 2 + plays_on]


def test_a_word_that_nobody_got_is_a_miss_for_everyone(session):
    win(session, "Ada")
    next_card(session)
    word = session.match.game.answers[0]
    wait(session, 9)
    rounds = recorded(session)
    for one in rounds[: len(NAMES)]:
        progress = load_progress(one.profile_id, "tomate")
        assert [weak.card for weak in progress.weakest] == [word]
        assert progress.points[0].accuracy == (0.5 if one.player == "Ada" else 0)


def test_the_records_follow_a_correction_and_an_undo(session):
    win(session, "Ada")
    session.match.overrule(("Bo",))
    win(session, "Cy")
    session.match.undo()
    results = {one.player: one.result for one in recorded(session)}
    assert results == {"Ada": "silent", "Bo": "right", "Cy": "silent", "Di": "silent"}


def test_a_call_that_the_table_finds_right_is_no_longer_wrong(session):
    next_card(session)
    game = session.match.game
    say(session, next(word for word in game.choices if word not in game.answers), "Cy")
    say(session, game.answers[0], "Ada")
    session.match.overrule(("Cy",))
    assert {one.player: one.result for one in recorded(session)}["Cy"] == "right"
