"""A doubtful round is decided at once, and the table objects."""

import json
from dataclasses import replace

import pytest

from tests.support.tables import Table, checkout, seats_of, tomate, wrong_words
from voicegame.hearing.calls import Call, Heard, Shout
from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays
from voicegame.match.verdict import Lesson, Outcome, Reason

SIGNS = {"Red": "rocket", "Blue": "pirate", "Green": "ninja"}


@pytest.fixture
def table():
    return Table(checkout(), round_seconds=20).reveal()


def guess(table, **more):
    """Return a right call that is probably Green's."""
    call = table.call(table.right, Green=0.6, Red=0.3, Blue=0.1, **more)
    table.until(Phase.VERDICT)
    return call


def winners(table):
    return table.match.history.last.decision.winners


def coins(table):
    return [shopper.coins for shopper in table.game.shoppers]


def lines(table, name):
    return [json.loads(news.to_json()) for news in table.events(name)]


@pytest.mark.parametrize("deal", [checkout, tomate])
def test_a_guess_takes_no_longer_than_a_sure_verdict(deal):
    sure, doubtful = Table(deal()).reveal(), Table(deal()).reveal()
    sure.call(sure.right, "Green")
    sure.until(Phase.VERDICT).reveal()
    guess(doubtful)
    doubtful.reveal()
    assert [news.t for news in doubtful.news] == [news.t for news in sure.news]
    assert doubtful.game == sure.game


def test_only_a_guess_tells_the_signs_and_has_the_likeliest_first(table):
    guess(table)
    table.win("Red")
    guessed, sure = lines(table, "verdict")
    assert (guessed["winners"], guessed["guess"], guessed["reason"]) == (["Green"], True, "guess")
    assert list(guessed["signs"].items()) == [(n, SIGNS[n]) for n in ("Green", "Red", "Blue")]
    assert (sure["guess"], "signs" in sure) == (False, False)


@pytest.mark.parametrize("phase", [Phase.VERDICT, Phase.BEAT])
@pytest.mark.parametrize("way", ["sign", "key", "click", "phone"])
def test_an_objection_moves_the_cards_and_is_a_lesson(table, way, phase):
    call = guess(table)
    table.wait(0.3)
    table.until(phase)
    match = table.match
    {
        "sign": lambda: table.say("pirate", after=0.01),
        "key": lambda: match.press("Blue", match.now),
        "click": lambda: match.answer("Blue"),
        "phone": lambda: match.claim("Blue"),
    }[way]()
    table.wait(0.02)
    assert [(e["round"], e["winners"]) for e in lines(table, "correction")] == [(1, ["Blue"])]
    assert [shopper.left for shopper in table.game.shoppers] == [9, 8, 9]
    assert (match.lessons, match.history.guesses) == ([Lesson("Blue", call.voice)], {})


@pytest.mark.parametrize(("chance", "expected"), [(0.5, "Blue"), (0.15, "Green")])
def test_a_sign_that_is_half_drowned_is_an_objection_but_a_groan_is_none(table, chance, expected):
    call = guess(table)
    table.wait(1)
    now, words = table.match.now, {"pirate": chance}
    sign = replace(call, word="pirate", start=now - 0.5, end=now, words=words)
    table.match.hear(Heard(now, now, shouts=(Shout(now - 0.5, now, -20, False, guess=sign),)))
    assert winners(table) == (expected,)


def test_a_sign_that_is_shouted_over_the_name_of_a_card_is_an_objection(table):
    guess(table)
    table.match.own_sound(1, speech=True, over=SIGNS.values())
    table.say("pirate", sure=0.65)
    assert winners(table) == ("Blue",)


def test_a_key_that_was_meant_for_the_race_is_no_objection(table):
    guess(table)
    table.match.press("Blue", table.match.now + 0.1)
    assert winners(table) == ("Green",)


def test_a_sign_after_the_next_card_or_a_sure_verdict_changes_nothing(table):
    guess(table)
    table.reveal().say("pirate")
    table.say(table.right, "Red")
    table.say("pirate")
    assert table.events("correction") == []


def test_a_shout_that_has_begun_holds_the_next_card_until_it_is_understood(table):
    guess(table)
    table.until(Phase.BEAT).say("pirate", after=0.3, length=1.2)
    assert (winners(table), len(table.events("reveal"))) == (("Blue",), 1)


def test_an_objection_that_is_noticed_only_after_the_card_still_counts(table):
    call = guess(table)
    now = table.reveal().match.now
    sign = replace(call, id=99, word="pirate", start=now - 0.1, end=now)
    table.match.hear(Heard(now, now, (sign,)))
    assert (winners(table), table.match.phase) == (("Blue",), Phase.VERDICT)


def test_endless_talk_does_not_hold_the_next_card_for_ever(table):
    guess(table)
    for n in range(20):
        table.call("one", after=0.4 * n, length=0.6)
    table.wait(3.5)
    assert len(table.events("reveal")) == 2


@pytest.mark.parametrize("signs", [("pirate", "rocket"), ("ninja", "pirate")])
def test_two_who_claim_it_are_a_question_which_the_table_settles(table, signs):
    guess(table)
    for sign in signs:
        table.say(sign)
    assert [SIGNS[name] for name in table.question.disputed] == list(signs)
    table.say("pirate", after=6)
    table.wait(0.5)
    assert winners(table) == ("Blue",)
    assert table.reveal().match.round == 2


def test_a_dispute_that_nobody_settles_goes_to_nobody(table):
    guess(table)
    table.say("pirate")
    table.say("rocket")
    assert (winners(table.reveal()), table.match.lessons) == ((), [])


def test_two_who_claim_a_dead_heat_tie(table):
    guess(table, crowded=0.5)
    table.say("pirate")
    table.say("ninja")
    assert (winners(table), table.match.lessons) == (("Blue", "Green"), [])


def test_a_player_who_is_locked_out_cannot_claim_it():
    table = Table(tomate()).reveal()
    table.say(table.wrong, "Blue")
    guess(table, after=1)
    table.say("pirate")
    assert winners(table) == ("Green",)


def test_the_favourite_is_sought_among_those_who_may_call():
    table = Table(tomate()).reveal()
    table.say(table.wrong, "Green")
    guess(table, after=1)
    assert winners(table) == ("Red",)


def test_a_guess_in_the_last_round_can_be_corrected_before_the_game_is_won():
    table = Table(checkout(players=3).shortened(0))
    for player in ("Green", "Blue"):
        table.win(player)
    guess(table.reveal())
    table.say("pirate", after=1.9)
    table.until(Phase.OVER)
    assert [event["winners"] for event in lines(table, "game_over")] == [["Blue"]]


@pytest.mark.parametrize("take_back", [lambda m: m.undo(), lambda m: m.overrule(())])
def test_a_guess_that_stands_is_a_weaker_lesson_which_a_correction_takes_back(table, take_back):
    call, history = guess(table), table.match.history
    assert history.guesses == {}
    table.reveal()
    assert 0.8 < history.guesses[call.voice]["Green"] < 0.9
    take_back(table.match)
    assert (history.guesses[call.voice], history.lessons) == (call.chances, [])


def test_a_wrong_call_in_doubt_is_asked_about_once_the_round_is_decided(table):
    wrong = table.call(table.wrong, Red=0.5, Green=0.4)
    table.say(table.right, "Blue", after=0.3)
    assert (table.winners, table.question, coins(table)) == (("Blue",), None, [3, 3, 3])
    table.wait(1.6)
    assert table.question.word == wrong.word
    table.say("ninja")
    table.wait(0.5)
    charged = lines(table, "call")[-1]
    assert (charged["round"], charged["player"], charged["outcome"]) == (1, "Green", "wrong")
    assert (coins(table), table.match.lessons) == ([3, 3, 2], [Lesson("Green", wrong.voice)])
    table.match.overrule(("Red",))
    assert coins(table) == [3, 3, 2]
    table.match.undo()
    assert coins(table) == [3, 3, 3]


def test_the_table_can_object_to_a_guess_before_it_is_asked_about_a_wrong_call(table):
    table.call(table.wrong, Red=0.5, Green=0.4)
    guess(table, after=0.3)
    table.say("pirate", after=1.6)
    assert (winners(table), table.question) == (("Blue",), None)
    table.wait(2.5)
    table.say("rocket")
    assert (winners(table.reveal()), coins(table)) == (("Blue",), [2, 3, 3])


def test_a_wrong_call_that_nobody_owns_or_that_is_repeated_is_asked_about_once(table):
    table.call(table.wrong, Red=0.7)
    table.say(table.wrong, after=1.2, Red=0.7)
    table.win("Blue")
    table.reveal()
    assert (len(table.events("question")), coins(table)) == (1, [3, 3, 3])


@pytest.mark.parametrize(("deal", "forgiving"), [(checkout, True), (tomate, False)])
def test_in_kids_and_in_other_games_it_is_forgiven(deal, forgiving):
    table = Table(deal(), forgiving=forgiving).reveal()
    table.say(table.wrong, Red=0.7, Blue=0.3)
    assert (table.match.referee.notes[-1].outcome, table.game.pardonable) == (Outcome.UNSURE, ())
    table.win("Red")
    assert (winners(table.reveal()), table.events("question")) == (("Red",), [])


def test_no_lock_out_rests_on_a_guess():
    game = checkout()
    table = Table(game, seats_of(game, Red={"wait": 1.0})).reveal()
    table.say(table.right, Red=0.85, Blue=0.1)
    for n, word in enumerate([*wrong_words(game)[:2], table.right]):
        table.call(word, after=1 + 0.3 * n, length=0.28, Red=0.6, Blue=0.3)
    table.wait(2.5)
    struck = [note.outcome for note in table.match.referee.notes]
    assert (struck[0], struck[-1]) == (Outcome.TOO_SOON, Outcome.RECITED)
    assert table.match.referee.open_to == ("Red", "Blue", "Green")


def test_one_shout_that_is_reported_twice_wins_once(table):
    table.call(table.right, "Red", after=0.1)
    table.say(table.right, "Red", after=0.13)
    assert [event["outcome"] for event in lines(table, "call")] == ["won"]


@pytest.mark.parametrize(
    ("pressed", "expected"), [(0.1, ("Blue",)), (0.53, ("Red", "Blue")), (0.7, ("Red",))]
)
def test_a_button_that_arrives_after_the_verdict_counts_from_its_press(table, pressed, expected):
    word, revealed = table.right, table.match.now
    table.say(word, "Red", after=0.5)
    table.match.call("Blue", word, revealed + pressed)
    assert (winners(table), table.match.lessons) == (expected, [])


def test_a_late_button_wins_nothing_with_a_wrong_word_or_before_the_card(table):
    right, wrong, revealed = table.right, table.wrong, table.match.now
    table.say(right, "Red", after=0.5)
    table.match.call("Blue", wrong, revealed + 0.1)
    table.match.call("Green", right, revealed - 0.1)
    assert (winners(table), coins(table)) == (("Red",), [3, 3, 3])


def test_a_buzz_that_arrives_after_a_guess_claims_its_shout():
    game = checkout()
    table = Table(game, seats_of(game, Blue={"plays": Plays.BUZZER})).reveal()
    table.match.press("Blue", guess(table).start)
    assert (winners(table), table.match.verdict.decision.reason) == (("Blue",), Reason.TABLE)


def test_a_weak_favourite_who_may_have_been_beaten_is_still_a_guess(table):
    table.wait(1)
    now, chances = table.match.now, {"Green": 0.4, "Red": 0.3, "Blue": 0.2}
    call = Call(9, table.right, now - 0.5, now, now, chances=chances, first=0.25)
    table.match.hear(Heard(now, now, (call,)))
    table.wait(0.1)
    assert (table.winners, table.question) == (("Green",), None)
