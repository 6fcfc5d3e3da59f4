"""How much benefit of the doubt a word gets, given what else is known of it."""

from dataclasses import replace

import pytest

from tests.support.callers import CALM, SHOUTED, enrolment, sample
from voicegame.hearing.evidence import LEAST_CHANCE, Evidence, Judge
from voicegame.hearing.voices import fit_voices

OVER_MUSIC = {"chatter": 10, "over_talk": 18, "over_lately": 16}


def heard(voice="john", take=CALM, **changes):
    """A lone, clear call in a quiet room."""
    clear = Evidence(
        word="four",
        voice=sample(voice, "four", take),
        familiar=None,
        clarity=0.7,
        misfit=0,
        gain=12,
        seconds=0.4,
        level=-20,
        treble=-15,
        chatter=1,
        over_talk=35,
        over_lately=35,
        under_neighbours=0,
        overlap=0,
        goes_on=False,
        may_resume=False,
        crowded=False,
        entered=False,
        after_call=False,
        repeats=False,
    )
    return replace(clear, **changes)


@pytest.fixture(scope="module")
def voices():
    return fit_voices({name: enrolment(name, (CALM, CALM)) for name in ("john", "linda")})


def after(voices, *shouts):
    judge = Judge(voices, None)
    for shout in shouts * 20:
        judge.learn(shout, called=shout.misfit == 0)
    return judge


def test_over_music_a_players_word_is_not_doubted_for_the_noises_of_others(voices):
    call, muffled = heard(**OVER_MUSIC), heard(misfit=13, **OVER_MUSIC)
    noisy_guest = after(voices, call, heard("cori", misfit=40, **OVER_MUSIC))
    noisy_player = after(voices, call, heard("john", misfit=40, **OVER_MUSIC))
    assert noisy_guest.chance(muffled) > LEAST_CHANCE > noisy_player.chance(muffled)
    assert noisy_guest.chance(heard("cori", misfit=13, **OVER_MUSIC)) < LEAST_CHANCE


def test_over_music_a_strained_sound_needs_a_clear_voice_as_a_bark_has_none(voices):
    judge, shout = Judge(voices, None), heard(take=SHOUTED, misfit=2, **OVER_MUSIC)
    assert judge.chance(shout) > LEAST_CHANCE > judge.chance(replace(shout, clarity=0.05))
    assert judge.chance(heard(take=SHOUTED, misfit=2, clarity=0.05)) > LEAST_CHANCE


def test_only_a_lone_shout_among_nothing_but_calls_needs_less_to_be_reported(voices):
    keen, chatty = after(voices, heard()), after(voices, heard(), heard(misfit=40))
    assert keen.least_chance(heard()) < LEAST_CHANCE == chatty.least_chance(heard())
    for beside in ({"goes_on": True}, {"crowded": True}, {"overlap": 0.9}, OVER_MUSIC):
        assert keen.least_chance(heard(**beside)) == LEAST_CHANCE
