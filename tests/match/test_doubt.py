"""When the game has no favourite, and when keys say who called."""

import pytest

from tests.support.tables import Table, checkout, seats_of, tomate, wrong_words
from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays
from voicegame.match.verdict import Lesson


@pytest.fixture
def table():
    return Table(checkout(), round_seconds=20).reveal()


def coins(table):
    return [shopper.coins for shopper in table.game.shoppers]


def test_it_asks_with_the_likely_callers_first(table):
    table.say(table.right, Green=0.1, Blue=0.05)
    assert table.question.candidates == ("Green", "Blue", "Red")
    asked = table.events("question")[0].event
    assert asked.word == table.right
    assert asked.signs == {"Red": "rocket", "Blue": "pirate", "Green": "ninja"}


def test_a_call_sign_answers_within_a_second_and_teaches_the_voice(table):
    call = table.say(table.right)
    table.say("pirate")
    table.wait(0.4)
    assert table.winners == ("Blue",)
    assert table.match.lessons == [Lesson("Blue", call.voice)]


def test_a_sign_straight_after_the_word_answers_in_advance(table):
    table.call(table.right)
    table.say("ninja", after=0.5)
    table.wait(0.4)
    assert table.winners == ("Green",)


def test_a_key_answers_at_once(table):
    table.say(table.right)
    table.match.press("Green", table.match.now)
    table.wait(0.02)
    assert table.winners == ("Green",)


@pytest.mark.parametrize("chances", [{}, {"Red": 0.1, "Blue": 0.05}, {"Red": 0.5, "Blue": 0.5}])
def test_unanswered_nobody_takes_a_call_by_a_voice_that_is_no_players(table, chances):
    table.say(table.right, **chances)
    table.wait(4.2)
    assert table.winners == ()


def test_owning_up_only_to_the_right_word_of_a_recital_does_not_win(table):
    for n, word in enumerate(wrong_words(table.game)[:2]):
        table.call(word, after=0.1 + 0.35 * n, length=0.3)
    table.say(table.right, after=0.8)
    assert table.question.word == table.right
    table.say("rocket")
    table.wait(1)
    assert table.match.phase is Phase.OPEN


def test_answers_that_conflict_go_to_the_table_and_are_never_guessed(table):
    table.say(table.right)
    table.call("rocket")
    table.say("pirate", after=0.4)
    assert table.events("question")[-1].event.disputed == ("Red", "Blue")
    table.wait(8)
    assert table.question.disputed == ("Red", "Blue")
    table.until(Phase.VERDICT)
    assert table.winners == ()


def test_the_table_settles_a_dispute_by_voice(table):
    table.say(table.right)
    table.call("rocket")
    table.say("pirate", after=0.4)
    table.say("pirate", after=3)
    table.wait(0.5)
    assert table.winners == ("Blue",)


def test_one_question_covers_a_tie_and_takes_a_sign_for_each_caller(table):
    table.call(table.right, after=0.1)
    table.say(table.right, after=0.13)
    table.call("ninja")
    table.say("rocket", after=0.6)
    table.wait(0.5)
    assert table.winners == ("Green", "Red")
    assert len(table.events("question")) == 1


def test_a_spectators_call_can_be_dismissed_and_the_round_goes_on(table):
    table.say(table.right)
    table.match.answer(None)
    table.say(table.right, "Red", after=1)
    assert table.winners == ("Red",)


def test_a_locked_out_player_who_owns_the_call_does_not_win():
    table = Table(tomate()).reveal()
    table.say(table.wrong, "Red")
    table.say(table.right, after=1)
    table.match.answer("Red")
    table.wait(0.5)
    assert table.match.phase is Phase.OPEN


def with_buzzers(*names):
    game = checkout()
    seats = seats_of(game, **{name: {"plays": Plays.BUZZER} for name in names})
    return Table(game, seats, round_seconds=20).reveal()


def test_a_buzzer_claims_the_nearest_shout_and_that_shouts_start_orders_it():
    table = with_buzzers("Red", "Blue", "Green")
    table.call(table.game.answers[0], after=0.5)
    table.call(table.game.answers[1], after=0.9)
    table.wait(0.6)
    table.match.press("Blue", table.match.now)  # a little after their shout began
    table.wait(0.25)
    table.match.press("Red", table.match.now)
    table.wait(1)
    assert (table.winners, table.events("question")) == (("Blue",), [])


def test_a_buzzer_for_one_player_outranks_the_voice_model_and_leaves_the_others_alone():
    table = with_buzzers("Red")
    table.match.press("Red", table.match.now)
    table.say(table.right, "Blue")
    assert table.winners == ("Red",)
    table.win("Blue")
    assert table.winners == ("Blue",)


def test_two_buzzers_for_one_shout_are_a_guess_for_the_first():
    table = with_buzzers("Red", "Blue")
    table.match.press("Blue", table.match.now)
    table.match.press("Red", table.match.now + 0.05)
    table.say(table.right)
    assert (table.match.is_guessing, table.match.appeal.claimants[:2]) == (True, ["Blue", "Red"])


def test_a_key_press_orders_a_call_that_is_chosen_later(table):
    table.match.press("Red", table.match.now + 0.05)
    table.say(table.right, "Blue", after=0.2)
    table.wait(2)
    assert table.winners is None
    table.match.choose(table.right)
    table.wait(0.02)
    assert table.winners == ("Red",)


def test_a_press_with_no_answer_in_three_seconds_gives_way(table):
    table.match.press("Red", table.match.now)
    table.say(table.right, "Blue")
    table.wait(2.6)
    assert (table.winners, coins(table)) == (("Blue",), [3, 3, 3])


def test_players_without_a_voice_choose_in_the_order_of_their_presses(table):
    table.match.press("Green", table.match.now)
    table.match.press("Red", table.match.now + 0.1)
    table.wait(0.5)
    table.match.choose(wrong_words(table.game)[0])
    table.wait(2.8)
    table.match.choose(table.right)
    table.wait(0.02)
    assert (table.winners, coins(table)) == (("Red",), [3, 3, 2])


@pytest.mark.parametrize("chances", [{}, {"Red": 0.02}])
def test_somebody_elses_wrong_word_just_before_does_not_cost_the_round(table, chances):
    table.call(table.wrong, after=0.1, **chances)
    table.call(table.right, "Red", after=0.7, Red=0.95)
    assert table.until(Phase.VERDICT).winners == ("Red",)


def test_the_same_word_after_a_call_that_did_not_count_is_somebody_elses_call():
    game = tomate()
    table = Table(game, seats_of(game, Red={"wait": 2.0})).reveal()
    table.call(table.right, "Red", after=0.1, Red=0.9)
    table.say(table.right, after=0.7, Blue=0.7, Red=0.25)
    assert table.winners == ("Blue",)


def test_an_outsiders_doubtful_call_does_not_end_a_tiebreak(table):
    table.call(table.right, "Red")
    table.say(table.right, "Blue")
    table.reveal().call(table.right, Green=0.8)
    table.call(table.right, "Blue", after=0.3)
    table.wait(1)
    assert table.until(Phase.VERDICT).winners == ("Blue",)


def test_a_player_without_a_voice_calls_through_a_question_and_is_never_blamed():
    game = checkout()
    table = Table(game, seats_of(game, Green={"plays": Plays.KEYS}), round_seconds=20).reveal()
    table.say(table.right)
    assert "Green" not in table.question.candidates
    table.match.press("Green", table.match.now)
    table.match.answer(None)
    table.wait(1)
    table.match.choose(table.right)
    table.wait(0.1)
    assert (table.winners, coins(table), table.match.lessons) == (("Green",), [3, 3, 3], [])


def test_a_question_waits_for_somebody_who_is_choosing(table):
    table.call(table.right, after=0.1)
    table.wait(0.3)
    table.match.press("Green", table.match.now)
    table.wait(1)
    assert table.question is None
    table.match.choose(table.right)
    table.wait(0.1)
    assert table.question.word == table.right


def test_pressing_your_key_as_you_shout_does_no_harm(table):
    table.match.press("Red", table.match.now)
    table.say(table.right, Red=0.6)
    assert table.winners == ("Red",)


def test_a_question_outlives_a_pause_and_a_playback(table):
    call = table.say(table.game.answers[1])
    table.match.pause()
    table.wait(10)
    table.reveal().wait(0.1)
    table.match.own_sound(3, speech=True)
    table.wait(5)
    table.say("ninja")
    table.wait(0.5)
    assert (table.winners, table.match.verdict.decision.word) == (("Green",), call.word)
