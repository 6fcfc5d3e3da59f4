from voicegame.hearing.calls import Shout
from voicegame.match.warm_up import WarmUp


def turn_of(*loudnesses):
    turn = WarmUp(0, calls=6)
    for loudness in loudnesses:
        assert not turn.finished
        start = turn.prompted_at + 0.5
        assert turn.hear(Shout(start, start + 0.4, loudness, False, b"voice"))
    return turn


def test_shouts_win_stars_by_how_much_louder_they_are_than_the_players_own_indoor_voice():
    small, big = turn_of(-45, -45, -44, -38, -32, -20), turn_of(-30, -30, -29, -23, -17, -5)
    assert small.stars == big.stars == [1, 1, 1, 2, 3, 3]


def test_a_child_who_will_not_shout_needs_no_further_call():
    turn = turn_of(*[-35] * 6)
    assert (turn.finished, len(turn.samples), turn.stars) == (True, 6, [1] * 6)


def test_somebody_who_shouts_from_the_start_need_not_get_louder_still():
    assert turn_of(*[-6] * 6).stars == [1, 1, 3, 3, 3, 3]


def test_a_sound_from_before_the_picture_is_not_taken():
    turn = WarmUp(5)
    assert not turn.hear(Shout(4.9, 5.4, -20, True, b"voice"))
    assert turn.samples == []
