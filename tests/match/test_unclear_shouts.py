"""What becomes of shouts whose word is in doubt."""

from dataclasses import replace

import pytest

from tests.support.tables import FARM, Table, checkout, tomate
from voicegame.hearing.calls import Call, Heard, Shout
from voicegame.match.pacing import Phase
from voicegame.match.prior import weighed
from voicegame.match.verdict import Reason
from voicegame.match.words import SIGNS, deck_vocabulary, in_round, table_vocabulary


@pytest.fixture
def table():
    return Table(tomate(), round_seconds=8).reveal()


def doubtful(table, **words):
    """A call by Red that has just ended. `words` has the chances of `right` and `wrong`."""
    chances = {getattr(table, name): chance for name, chance in words.items()}
    word, now = max(chances, key=chances.get), table.match.now
    call = Call(
        0, word, now - 0.5, now - 0.1, now, chances[word], None, chances[word], {"Red": 0.97}
    )
    return replace(call, words=chances)


def out_of_play(table):
    own = FARM.topics[table.game.topic].items
    return next(item.word for item in FARM.items if item not in own)


def mumble(table, **words):
    table.wait(0.6)
    now, guess = table.match.now, doubtful(table, **words) if words else None
    shout = Shout(now - 0.5, now - 0.1, -20, False, guess=guess)
    table.match.hear(Heard(now, now, shouts=(shout,)))
    table.wait(0.04)


def test_a_shout_that_was_not_understood_gets_again_at_once(table):
    mumble(table)
    assert len(table.events("again")) == 1
    assert table.game.pardonable == ()


def test_a_wrong_word_in_doubt_gets_again_and_costs_nothing(table):
    call = table.say(table.wrong, "Red", sure=0.6)
    [again] = table.events("again")
    assert again.t < call.end + 0.5
    assert table.game.pardonable == ()


def test_after_again_the_round_has_three_seconds_left(table):
    table.wait(7.2)
    mumble(table)
    table.wait(2.3)
    table.say(table.right, "Blue")
    assert table.winners == ("Blue",)


def test_there_is_no_again_when_another_shout_takes_the_round(table):
    table.call(table.wrong, "Red", sure=0.6)
    table.say(table.right, "Blue", after=0.3)
    assert (table.winners, table.events("again")) == (("Blue",), [])


def test_a_noisy_room_cannot_keep_a_round_open_for_ever(table):
    for _ in range(30):
        mumble(table)
        if table.match.phase is not Phase.OPEN:
            break
    assert table.match.verdict.decision.reason is Reason.TIME_UP


def test_a_shout_that_was_most_likely_the_answer_wins(table):
    mumble(table, right=0.55, wrong=0.2)
    assert (table.winners, table.events("unclear")) == (("Red",), [])


@pytest.mark.parametrize("rival", ["item", "ready"])
def test_the_answer_wins_a_toss_up_with_a_word_that_is_not_in_play(table, rival):
    table.other = out_of_play(table) if rival == "item" else rival
    mumble(table, right=0.44, other=0.45)
    assert (table.winners, table.events("unclear")) == (("Red",), [])


@pytest.mark.parametrize("strict", [False, True])
def test_a_clear_word_that_is_not_in_play_is_charged_only_by_the_strict_rule(strict):
    table = Table(tomate(strict=strict), round_seconds=8).reveal()
    table.other = out_of_play(table)
    table.wait(0.6)
    call, now = replace(doubtful(table, other=0.97, right=0.005), id=99), table.match.now
    table.match.hear(Heard(now, now, (replace(call, player="Red"),)))
    table.wait(0.5)
    assert (table.winners, bool(table.game.pardonable)) == (None, strict)


def test_a_mumble_does_not_pass_for_the_answer(table):
    mumble(table, right=0.15, wrong=0.1)
    assert (table.winners, len(table.events("again"))) == (None, 1)


def test_what_is_shouted_again_is_more_readily_taken_for_a_word_of_the_game(table):
    mumble(table, right=0.2, wrong=0.01)
    assert table.winners is None
    mumble(table, right=0.2, wrong=0.01)
    assert table.winners == ("Red",)


def test_a_clear_wrong_word_stays_wrong_and_a_toss_up_goes_to_the_answer(table):
    clear = weighed(doubtful(table, wrong=0.99, right=0.002), table.game)
    assert (clear.word, clear.is_clear) == (table.wrong, True)
    assert weighed(doubtful(table, wrong=0.5, right=0.48), table.game).word == table.right
    assert weighed(doubtful(table, wrong=0.85, right=0.12), table.game).word_confidence < 0.8


@pytest.mark.parametrize(
    ("wrong", "other", "is_charged"), [(0.65, 0.33, True), (0.45, 0.44, False), (0.65, 0, False)]
)
def test_doubt_between_two_wrong_words_is_no_excuse(table, wrong, other, is_charged):
    table.other = next(one for one in table.game.choices if one not in (table.right, table.wrong))
    table.wait(0.6)
    call, now = replace(doubtful(table, wrong=wrong, other=other), id=99), table.match.now
    table.match.hear(Heard(now, now, (call,)))
    table.wait(0.5)
    assert bool(table.game.pardonable) == is_charged


@pytest.mark.parametrize(("crowded", "winners"), [(0.6, ("Red", "Blue")), (0.01, None)])
def test_two_call_signs_make_a_tie_of_a_dead_heat(crowded, winners):
    table = Table(checkout(), round_seconds=20).reveal()
    table.wait(0.6)
    call, now = replace(doubtful(table, right=1), chances={}, crowded=crowded), table.match.now
    table.match.hear(Heard(now, now, (replace(call, id=99, voice=b"two voices"),)))
    table.call("rocket", after=0.5)
    table.say("pirate", after=1.1)
    table.wait(0.5)
    assert (table.winners, table.match.lessons) == (winners, [])


def test_hammering_one_key_does_not_hold_a_dead_heat_open():
    table = Table(checkout(), round_seconds=20).reveal()
    table.wait(0.6)
    call, now = replace(doubtful(table, right=1), chances={}, crowded=0.6), table.match.now
    table.match.hear(Heard(now, now, (replace(call, id=99),)))
    for _ in range(10):
        table.wait(0.2)
        table.match.answer("Red")
    assert table.winners == ("Red",)


def test_the_listener_is_told_the_rounds_words_and_nothing_of_its_answer():
    game, words = tomate(), table_vocabulary(deck_vocabulary(FARM), SIGNS[:3])
    colour = {item.word for item in FARM.topics[game.topic].items}
    unlikely = in_round(words, game).unlikely
    assert unlikely == {item.word for item in FARM.items} - colour | set(SIGNS[:3])
    assert in_round(words, game, SIGNS[:3]).unlikely == unlikely - set(SIGNS)
    assert in_round(words, game, racing=True).unlikely == unlikely | {"ready"}
    for other in game.choices:
        hidden = tuple(other if word in game.answers else word for word in game.hidden)
        assert in_round(words, replace(game, hidden=hidden)).unlikely == unlikely
