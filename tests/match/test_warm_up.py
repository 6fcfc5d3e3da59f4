from itertools import cycle, islice

import pytest

from scripts.benchmarks.party import Party, hear
from voicegame.hearing.calls import Shout
from voicegame.hearing.listener import Listener
from voicegame.hearing.speakers.advice import second_voice
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.warm_up import WarmUp
from voicegame.rules.checkout import CALLS


def call(turn, loudness):
    start = turn.prompted_at + 0.05
    return turn.hear(Shout(start, start + 0.4, loudness, False, b"voice"))


def turn_of(*loudnesses):
    turn = WarmUp(0)
    assert all(call(turn, loudness) for loudness in loudnesses)
    return turn


def test_shouts_win_stars_by_how_much_louder_they_are_than_the_players_own_indoor_voice():
    small, big = turn_of(-45, -45, -44, -38, -32, -20), turn_of(-30, -30, -29, -23, -17, -5)
    assert small.stars == big.stars == [1, 1, 1, 2, 3, 3]
    assert not turn_of(-45, -45, -44, -38).needs_a_reminder


def test_a_child_who_will_not_shout_is_reminded_once_and_needs_no_further_call():
    turn = WarmUp(0)
    reminded = [call(turn, -35) and turn.needs_a_reminder for _ in range(12)]
    assert (reminded.count(True), reminded.index(True)) == (1, 3)
    assert (turn.finished, len(turn.samples), turn.stars) == (True, 12, [1] * 12)


def test_somebody_who_shouts_from_the_start_need_not_get_louder_still():
    assert turn_of(*[-6] * 12).stars == [1, 1, *[3] * 10]


@pytest.mark.parametrize("voice", ["john", "cori"])
def test_the_listener_takes_twelve_calls_with_a_breath_between_them(speech_model, voice):
    room, at = Party(16), 1.0
    for n, word in enumerate(islice(cycle(CALLS), 14)):
        is_shout = n >= 2
        at = room.say(voice, word, at, db=10 * is_shout, take=is_shout).end + 0.35
    listener, turn = Listener(speech_model, Vocabulary(tuple(map(Word, CALLS)))), WarmUp(0.9)
    for heard in hear(listener, room.sound):
        for shout in heard.shouts:
            turn.hear(shout)
    assert turn.finished and sum(stars > 1 for stars in turn.stars) >= 8
    assert not second_voice(turn.samples)


def test_a_sound_from_before_the_picture_is_not_taken():
    turn = WarmUp(5)
    assert not turn.hear(Shout(4.9, 5.4, -20, True, b"voice"))
    assert turn.samples == []
