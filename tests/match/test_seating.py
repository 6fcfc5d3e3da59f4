"""Joining, sitting out, and what the others owe a little one."""

import pytest

from tests.support.tables import NAMES, Table, checkout, seats_of, tomate, wrong_words
from voicegame.match.pacing import Phase
from voicegame.match.seats import Allowance, Seat
from voicegame.rules.actions import Join, Win, Wrong
from voicegame.rules.game import leaders

both_games = pytest.mark.parametrize("deal", [tomate, checkout])
NEW = Seat("Gold", "wizard")


@both_games
def test_a_newcomer_starts_level_with_the_last_and_no_undo_unseats_them(deal):
    table = Table(deal())
    for name in ("Red", "Blue", "Green", "Red"):
        table.win(name)
    pile = table.game.pile
    table.match.join(NEW)
    assert table.game.standings["Gold"] == table.game.standings["Blue"]
    assert table.game.pile == pile
    shown_again = table.until(Phase.STUDY, Phase.OPEN).match.phase is Phase.STUDY
    assert shown_again == (deal is tomate)
    table.win("Gold")
    assert table.game.score("Gold") == table.game.score("Red")
    for _ in range(3):
        table.match.undo()
    assert table.game.playing == ("Red", "Blue", "Green", "Gold")


def test_nobody_joins_over_an_open_card_or_a_full_table():
    for table in (Table(tomate()).reveal(), Table(tomate(8))):
        table.match.join(Seat("Late", "unicorn"))
        assert "Late" not in (*table.game.playing, *table.match.people)


def test_six_newcomers_run_no_pile_short():
    game = checkout(2)
    for name in NAMES[2:]:
        game, _ = game.apply(Join(name))
    rounds = 0
    while not game.over:
        game, _ = game.apply(Win((NAMES[::-1][rounds % 8],), game.answers[0]))
        game.check(NAMES)
        rounds += 1
    assert (rounds, leaders(game)) == (12 * 8 + 1, (NAMES[-1],))


@both_games
def test_a_player_sits_out_keeps_their_score_and_comes_back(deal):
    table = Table(deal())
    table.win("Red")
    score = table.game.standings["Red"]
    table.match.sit_out("Red")
    table.match.sit_out("Blue")  # two must be left
    table.win("Red")
    assert (table.winners, table.game.open_to) == (None, ("Blue", "Green"))
    table.say(table.right)
    assert table.question.candidates == ("Blue", "Green")
    table.match.answer("Blue")
    table.wait(0.1)
    table.match.sit_out("Red", away=False)
    assert table.game.standings["Red"] == score
    table.win("Red")
    assert table.winners == ("Red",)
    assert [news.event.away for news in table.events("sit_out")] == [True, False]


@both_games
def test_the_others_wait_for_a_little_one_unless_they_are_behind(deal):
    game = deal()
    table = Table(game, seats_of(game, Red={"little": True}), allowance=Allowance(1, 20))
    assert table.match.waits == {"Red": 0, "Blue": 1, "Green": 1}
    table.reveal().say(table.right, "Blue", after=1.1)
    assert table.match.waits == {"Red": 0, "Blue": 5.6, "Green": 1}  # the timer is 8 s
    table.win("Red")
    assert table.match.waits == {"Red": 0, "Blue": 1, "Green": 0}
    table.match.sit_out("Red")
    assert not any(table.match.waits.values())


def test_a_little_one_has_a_second_try_in_alles_tomate():
    table = Table(tomate(spared=["Red"])).reveal()
    for word, is_open in zip(wrong_words(table.game), (True, False), strict=False):
        table.say(word, "Red", after=0.7)
        assert ("Red" in table.game.open_to) == is_open


def test_a_little_one_is_never_knocked_out_of_check_out():
    game = checkout(spared=["Red"])
    for word in wrong_words(game)[:3]:
        for name in ("Red", "Blue"):
            game, _ = game.apply(Wrong(name, word))
    assert game.playing == ("Red", "Green")
