"""The table corrects the referee by voice."""

import pytest

from tests.support.callers import said
from tests.support.listening import calls
from tests.support.speech import in_a_room
from tests.support.tables import Table, checkout, tomate
from voicegame.decks.clips import VOICES
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.match.pacing import Phase
from voicegame.match.wake_word import WakeWord
from voicegame.match.words import SIGNS, in_round, match_vocabulary

PIRATE = "Blue"


@pytest.fixture
def table():
    table = Table(tomate())
    table.win("Red")
    return table


def winners(table):
    return [verdict.decision.winners for verdict in table.match.history.verdicts]


@pytest.mark.parametrize("words", [["referee pirate"], ["referee", "pirate"]])
@pytest.mark.parametrize("next_card_is_up", [False, True])
def test_the_wake_word_and_a_sign_give_the_last_round_away_with_no_replay(
    table, words, next_card_is_up
):
    hidden, pile = table.game.hidden, table.game.pile
    if next_card_is_up:
        table.reveal()
    for word in words:
        table.say(word)
    assert winners(table) == [(PIRATE,)]
    assert (table.game.hidden, table.game.pile) == (hidden, pile)
    assert table.until(Phase.STUDY, Phase.OPEN).match.phase is Phase.OPEN


def test_nobody_can_have_it_and_naming_its_winner_changes_nothing(table):
    table.say("referee rocket")
    assert table.events("correction") == []
    table.say("referee")
    table.say("nobody")
    assert winners(table) == [()]


@pytest.mark.parametrize(
    "words",
    [
        [("pirate", 0.1, 1)],
        [("referee", 0.1, 1), ("pirate", 1.5, 1)],
        [("referee", 0.1, 0.4), ("pirate", 0.1, 1)],
        [("referee pirate", 0.1, 0.7)],
        [("undo", 0.1, 1)],
    ],
)
def test_half_a_command_or_a_doubtful_one_does_nothing(table, words):
    table.reveal()
    for word, after, sure in words:
        table.say(word, after=after, sure=sure)
    assert (winners(table), table.match.referee.notes) == ([("Red",)], [])


def test_a_sign_that_the_host_says_completes_no_command(table):
    table.say("referee")
    table.match.own_sound(1, speech=True, over=("pirate",))
    table.say("ninja")
    assert winners(table) == [("Red",)]
    table.say("pirate", after=0.01)
    assert winners(table) == [(PIRATE,)]


def test_during_a_question_it_is_the_answer(table):
    table.reveal().say(table.right)
    table.say("referee pirate")
    assert winners(table) == [("Red",), (PIRATE,)]


@pytest.mark.parametrize("voice", VOICES)
def test_the_real_listener_hears_it_with_a_pause_for_the_comma(speech_model, voice):
    words = in_round(match_vocabulary(checkout_vocabulary(), SIGNS), checkout(), SIGNS)
    sound = in_a_room(said(voice, "referee"), said(voice, "pirate"))
    wake = WakeWord()
    heard = [wake.complete(call, False) for call in calls(speech_model, sound, words)]
    assert [call.word for call in heard if call] == ["referee pirate"]


@pytest.mark.parametrize(("gap", "left"), [(0.5, 2), (3, 1)])
def test_two_people_who_say_undo_together_undo_one_round(table, gap, left):
    table.win("Blue")
    table.win("Green")
    table.say("referee undo", "Red")
    table.say("referee undo", "Blue", after=gap)
    assert len(winners(table)) == left


def test_a_player_who_sits_out_and_shouts_is_offered_their_seat_and_their_sign_takes_it(table):
    table.match.sit_out(PIRATE)
    table.reveal().say(table.right, PIRATE)
    assert [news.event.sign for news in table.events("invitation")] == ["pirate"]
    assert table.match.awaited_signs == ["pirate"]
    table.say("pirate")
    table.say(table.right, PIRATE)
    assert (table.winners, table.game.away, table.match.invited) == ((PIRATE,), (), None)
