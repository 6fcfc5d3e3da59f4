"""Which calls count, and in what order."""

import pytest

from tests.support.tables import Table, checkout, seats_of, tomate, wrong_words
from voicegame.hearing.calls import Heard, Shout
from voicegame.match.news import Unclear
from voicegame.match.pacing import Phase
from voicegame.match.verdict import Outcome, Reason


def coins(table):
    return [shopper.coins for shopper in table.game.shoppers]


def test_the_call_that_began_first_wins_though_it_ends_last():
    table = Table(checkout()).reveal()
    table.call(table.game.answers[0], "Red", after=0.1, length=0.9)
    table.say(table.game.answers[1], "Blue", after=0.3, length=0.2)
    assert table.winners is None
    table.wait(0.5)
    assert table.winners == ("Red",)
    assert table.match.verdict.margin == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("window", "gap", "winners"),
    [(0.06, 0.059, ("Blue", "Red")), (0.06, 0.061, ("Blue",)), (0.15, 0.1, ("Blue", "Red"))],
)
def test_correct_calls_within_the_tie_window_tie_even_for_different_aisles(window, gap, winners):
    table = Table(checkout(), tie_window=window).reveal()
    table.call(table.game.answers[0], "Blue", after=0.1)
    table.say(table.game.answers[1], "Red", after=0.1 + gap)
    assert table.winners == winners


def test_a_player_cannot_tie_with_themselves():
    table = Table(checkout()).reveal()
    table.call(table.game.answers[0], "Blue", after=0.1)
    table.say(table.game.answers[1], "Blue", after=0.12)
    assert table.winners == ("Blue",)


def test_a_call_that_began_before_the_reveal_is_table_talk():
    table = Table(checkout())
    table.match.ready()
    table.call(table.wrong, "Red", after=0.3, length=1.9)
    table.call(table.right, "Blue", after=0.4, length=1.9)
    table.until(Phase.OPEN).wait(3)
    assert (table.match.phase, coins(table)) == (Phase.OPEN, [3, 3, 3])


def test_talk_between_rounds_costs_nothing():
    table = Table(checkout())
    table.win("Red")
    table.say(table.wrong, "Blue")
    table.reveal().wait(1)
    assert (table.match.phase, coins(table)) == (Phase.OPEN, [3, 3, 3])


def test_a_word_that_is_repeated_across_the_reveal_is_one_early_call():
    table = Table(tomate())
    table.match.ready()
    for n in range(6):
        table.call(table.right, "Red", after=0.1 + 0.5 * n)
    table.wait(4)
    assert table.match.phase is Phase.OPEN


def test_a_wrong_call_costs_a_coin_only_if_it_began_before_the_winning_one():
    table = Table(checkout()).reveal()
    table.call(table.wrong, "Red", after=0.1, length=0.9)
    table.call(table.right, "Blue", after=0.2, length=0.7)
    table.call(table.wrong, "Green", after=0.22, length=0.2)
    table.wait(1.2)
    assert (table.winners, coins(table)) == (("Blue",), [2, 3, 3])


def test_a_doubtful_word_costs_nothing():
    table = Table(checkout()).reveal()
    table.say(table.wrong, "Red", sure=0.6)
    assert (coins(table), table.question) == ([3, 3, 3], None)


def test_a_locked_out_player_cannot_win_and_the_round_ends_when_all_have_called():
    table = Table(tomate(2)).reveal()
    table.say(table.wrong, "Red")
    table.say(table.right, "Red")
    assert table.match.phase is Phase.OPEN
    table.say(table.wrong, "Blue")
    assert table.match.verdict.decision.reason is Reason.ALL_CALLED


def test_blurting_out_the_open_card_costs_nothing():
    table = Table(tomate()).reveal()
    table.say(table.game.card, "Red")
    table.say(table.right, "Red")
    assert table.winners == ("Red",)


def test_in_a_tiebreak_the_other_players_are_ignored():
    table = Table(checkout()).reveal()
    table.call(table.right, "Red")
    table.say(table.right, "Blue")
    table.reveal()
    assert table.events("reveal")[-1].event.open_to == ("Red", "Blue")
    table.say(table.wrong, "Green")
    table.say(table.right, "Green")
    assert (table.match.phase, coins(table)) == (Phase.OPEN, [3, 3, 3])


def test_a_round_ends_with_its_timer():
    table = Table(tomate(), round_seconds=8).reveal().until(Phase.VERDICT)
    assert table.match.verdict.decision.reason is Reason.TIME_UP
    assert table.events("verdict")[0].t - table.events("reveal")[0].t == pytest.approx(8, abs=0.03)


@pytest.mark.parametrize(("start", "winners"), [(7.9, ("Red",)), (8.1, ())])
def test_a_call_that_is_still_sounding_when_the_timer_ends_counts_by_its_start(start, winners):
    table = Table(tomate(), round_seconds=8).reveal()
    table.say(table.right, "Red", after=start, length=0.8)
    assert table.winners == winners


def test_reciting_the_aisles_costs_a_coin_for_each_miss():
    table = Table(checkout()).reveal()
    for n, word in enumerate([*wrong_words(table.game)[:2], table.right]):
        table.call(word, "Red", after=0.1 + 0.3 * n, length=0.28)
    table.wait(1.5)
    assert (table.winners, coins(table)) == (("Red",), [1, 3, 3])


@pytest.mark.parametrize("game", [checkout(), tomate()])
def test_a_mumbled_recital_does_not_win(game):
    table = Table(game).reveal()
    for n, word in enumerate([*wrong_words(game)[:2], table.right]):
        table.call(word, "Red", after=0.1 + 0.3 * n, length=0.28, sure=0.6)
    table.wait(1.5)
    assert table.match.referee.notes[-1].outcome is Outcome.RECITED
    table.say(table.right, "Red", after=1)
    table.say(table.right, "Blue")
    assert table.winners == ("Blue",)


def test_a_handicap_forfeits_an_early_call_so_that_repeating_it_does_not_win():
    game = tomate()
    table = Table(game, seats_of(game, Red={"wait": 1.0})).reveal()
    table.say(table.right, "Red", after=0.5)
    table.say(table.right, "Red", after=1.0)
    assert table.match.phase is Phase.OPEN
    table.say(table.right, "Blue")
    table.reveal().say(table.right, "Red", after=1.05)
    assert table.winners == ("Red",)


def test_the_games_own_voice_is_no_call_and_no_card_is_revealed_into_it():
    table = Table(checkout())
    table.wait(2)
    table.match.own_sound(3, speech=True)
    table.say("ready")
    assert table.match.phase is Phase.STUDY
    table.reveal()
    assert table.match.now > 5


def test_a_shout_that_was_not_understood_is_told_at_once():
    match = Table(checkout()).reveal().match
    now = match.now
    match.hear(Heard(now + 0.6, now + 0.6, shouts=(Shout(now + 0.1, now + 0.5, -20, False),)))
    assert [type(news.event) for news in match.take_news()] == [Unclear]
