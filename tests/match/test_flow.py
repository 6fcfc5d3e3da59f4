"""From the deal to the end: pauses, spoken commands, and the table's power over the referee."""

from random import Random

import pytest

from tests.support.tables import NAMES, Table, checkout, replay, seats_of, tomate, wrong_words
from voicegame.games.checkout.bot import CheckoutBot
from voicegame.match.pacing import Pause, Phase
from voicegame.match.verdict import Lesson, Reason
from voicegame.rules.actions import Remove


def test_the_opening_cards_stay_up_until_the_table_says_ready():
    table = Table(tomate())
    table.say("ready")
    table.wait(60)
    assert table.match.phase is Phase.STUDY
    table.say("ready")
    assert table.match.phase is Phase.BEAT


@pytest.mark.parametrize("pace", [0.7, 1.0, 1.7])
def test_a_replacement_stays_up_for_its_time_at_any_pace(pace):
    table = Table(tomate(), pace=pace)
    table.win("Red")
    decided = table.match.phase_began
    assert table.until(Phase.BEAT).match.now - decided >= 2.2


def test_the_beat_before_a_reveal_varies():
    table, beats = Table(tomate()), set()
    for _ in range(6):
        table.win("Red")
        began = table.until(Phase.BEAT).match.now
        beats.add(round(table.until(Phase.OPEN).match.now - began, 2))
    assert len(beats) > 3


def test_three_silent_rounds_pause_the_game_and_ready_ends_the_pause():
    table = Table(checkout(), round_seconds=2).reveal().until(Phase.PAUSED)
    assert (len(table.events("verdict")), table.match.paused_for) == (3, Pause.SILENCE)
    table.say("ready")
    assert table.match.phase is Phase.BEAT


def test_an_unattended_table_is_always_ready_and_never_pauses():
    table = Table(tomate(), round_seconds=2, unattended=True)
    table.match.pause()
    table.wait(70)
    assert len(table.events("verdict")) > 5
    assert not table.events("pause")


def test_with_timers_off_the_table_can_pass():
    table = Table(checkout(), round_seconds=0).reveal()
    table.wait(60)
    table.say("referee pass")
    assert table.match.verdict.decision.reason is Reason.PASSED


@pytest.mark.parametrize(("seconds", "then"), [(2, Phase.BEAT), (30, Phase.STUDY)])
def test_after_a_long_pause_all_cards_are_shown_again(seconds, then):
    table = Table(tomate()).reveal()
    table.say("referee pause")
    table.wait(seconds)
    table.say("referee continue")
    assert table.match.phase is then


@pytest.mark.parametrize(("why", "coins"), [(Pause.ASKED, 2), (Pause.MICROPHONE, 3)])
def test_a_round_cut_short_by_the_microphone_costs_nothing_but_a_pause_is_no_refund(why, coins):
    table = Table(checkout()).reveal()
    card = table.game.card
    table.say(table.wrong, "Red")
    table.match.pause(why)
    table.reveal()
    assert (table.game.card, table.game.shopper("Red").coins, table.match.round) == (card, coins, 1)


@pytest.mark.parametrize(("noticed_after", "rounds"), [(2, 0), (6, 1)])
def test_a_round_that_timed_out_on_a_muted_microphone_is_played_again(noticed_after, rounds):
    table = Table(tomate()).reveal().until(Phase.VERDICT)
    table.wait(noticed_after)
    table.match.pause(Pause.MICROPHONE)
    assert table.match.tally.rounds == rounds


def test_undo_restores_the_round_with_its_coins_and_takes_its_lesson_back():
    table = Table(checkout())
    table.win("Green")
    before = table.reveal().game
    table.say(table.wrong, "Red")
    table.say(table.right)
    table.match.answer("Blue")
    table.wait(0.1)
    assert len(table.match.lessons) == 1
    table.say("referee undo")
    assert (table.game, table.match.lessons, table.match.round) == (before, [], 2)
    assert table.match.phase is Phase.STUDY
    assert (table.events("correction")[0].round, table.match.tally.rounds) == (2, 1)


def test_the_table_gives_a_round_to_someone_else_even_after_the_next_reveal():
    table = Table(checkout()).reveal()
    start, call = table.game, table.say(table.game.answers[1], "Red")
    table.reveal().say(table.wrong, "Green")
    table.match.overrule(("Blue",))
    table.reveal()
    assert [len(each.stack) for each in table.game.shoppers] == [9, 8, 9]
    assert (table.game.card, table.game.shopper("Green").coins) == (start.shoppers[1].stack[0], 3)
    assert table.match.history.last.decision.word == call.word
    assert table.match.lessons == [Lesson("Blue", call.voice)]
    correction = table.events("correction")[0]
    assert (correction.round, correction.event.winners, table.match.round) == (1, ("Blue",), 2)


def test_the_table_gives_a_round_to_several_or_to_nobody():
    table = Table(tomate())
    table.win("Red")
    table.match.overrule(("Blue", "Green"))
    assert [len(hand.cards) for hand in table.game.hands] == [0, 1, 1]
    table.match.overrule(())
    assert [len(hand.cards) for hand in table.game.hands] == [0, 0, 0]


def test_the_table_gives_the_open_round_to_a_caller_whom_the_game_missed():
    table = Table(tomate()).reveal()
    table.match.pause()
    table.match.award(("Green",))
    assert table.winners == ("Green",)


@pytest.mark.parametrize("next_card_is_up", [False, True])
def test_a_refund_survives_an_overruling_of_the_same_round(next_card_is_up):
    table = Table(checkout()).reveal()
    table.say(table.wrong, "Red")
    table.say(table.right, "Blue")
    if next_card_is_up:
        table.reveal()
    table.match.pardon("Red")
    table.match.overrule(("Green",))
    assert table.game.shopper("Red").coins == 3


@pytest.mark.parametrize("mend", ["undo", "pardon"])
def test_a_game_that_a_lost_coin_ended_can_go_on(mend):
    table = Table(checkout(2)).reveal()
    for word in wrong_words(table.game)[:3]:
        table.say(word, "Red")
    assert table.match.verdict.decision.reason is Reason.LAST_FINE
    assert table.until(Phase.OVER).events("game_over")[0].event.winners == ("Blue",)
    table.match.undo() if mend == "undo" else table.match.pardon("Red")
    table.win("Red")
    assert table.winners == ("Red",)


def test_undoing_the_tables_ending_of_a_game_keeps_the_last_verdict():
    table = Table(tomate())
    table.win("Red")
    table.match.end()
    table.match.undo()
    assert (table.game.over, len(table.game.hand("Red").cards)) == (False, 1)


def test_the_table_can_object_while_the_game_is_speaking():
    table = Table(checkout())
    table.win("Red")
    table.match.own_sound(2, speech=True)
    table.say("referee undo")
    assert table.match.history.last is None


def test_a_pause_on_a_verdict_is_no_peek_at_the_hidden_cards():
    table = Table(tomate())
    table.win("Red")
    table.match.pause()
    table.match.ready()
    assert table.match.phase is Phase.VERDICT
    assert table.until(Phase.STUDY, Phase.BEAT).match.phase is Phase.BEAT


def test_a_forfeit_outlasts_a_pause_until_the_table_lifts_it():
    game = tomate()
    table = Table(game, seats_of(game, Red={"wait": 1.0})).reveal()
    table.say(table.right, "Red")
    table.match.pause()
    assert "Red" not in table.reveal().match.referee.open_to
    table.match.pardon("Red")
    assert "Red" in table.match.referee.open_to


def test_overruling_after_a_removal_has_ended_the_game_leaves_it_ended():
    table = Table(tomate(2))
    table.win("Red")
    table.match.remove("Blue")
    table.match.overrule(("Blue",))
    assert table.match.waits == {"Red": 0}
    assert list(table.until(Phase.OVER).game.standings) == ["Red"]


def test_a_removed_player_stays_away_after_an_undo():
    table = Table(checkout())
    table.win("Red")
    table.match.remove("Blue")
    table.match.undo()
    assert table.game.playing == ("Red", "Green")


def test_alone_against_bots_every_call_is_the_persons_and_the_game_ends_when_they_are_out():
    game = checkout()
    seats = seats_of(game, Blue={"bot": "beginner"}, Green={"bot": "beginner"})
    table = Table(game, seats, {"Blue": CheckoutBot("beginner", 1)}).reveal()
    for n, word in enumerate(wrong_words(game)[:3]):
        table.call(word, after=0.01 + n * 0.1, length=0.09)
    table.until(Phase.OVER)
    assert (len(table.events("verdict")), table.events("question")) == (1, [])
    table.match.pardon("Red")
    assert (table.match.phase, table.game.playing) == (Phase.STUDY, ("Red", "Blue", "Green"))


def test_a_bot_takes_a_round_that_people_leave_alone():
    game = checkout()
    seats, bots = seats_of(game, Green={"bot": "expert"}), {"Green": CheckoutBot("expert", 1)}
    assert Table(game, seats, bots).reveal().until(Phase.VERDICT).winners == ("Green",)


def test_the_tally_has_each_winning_time_and_the_closest_finish():
    table = Table(tomate())
    for after, gap in ((1.0, 0.3), (0.6, 0.1)):
        table.reveal().call(table.right, "Red", after=after)
        table.say(table.right, "Blue", after=after + gap)
    tally = table.match.tally
    assert tally.times("Red") == pytest.approx([1.0, 0.6])
    assert (tally.closest.round, tally.closest.margin) == (2, pytest.approx(0.1))


@pytest.mark.parametrize("seed", range(24))
def test_whatever_the_table_does_the_log_replays_and_undo_restores(seed):
    random, names = Random(seed), NAMES[: 2 + seed % 7]
    table = Table((tomate, checkout)[seed % 2](len(names), seed), round_seconds=4)
    match = table.match
    table.win(names[0])
    gone = set()
    for _ in range(80):
        name, words = random.choice(names), [] if table.game.over else table.game.choices
        word = random.choice([*words, *words, "rocket", "pirate", "ready", "referee pause"])
        moves = [
            (table.call, word, random.choice([name, None]), random.random()),
            (match.press, name, match.now),
            (match.choose, word),
            (match.answer, name),
            (match.pardon, name),
            (match.overrule, (name,)),
            (match.award, (name,)),
            (match.remove, name),
            (match.pause, random.choice(list(Pause))),
            (match.undo,),
            (match.end,),
            (match.ready,),
        ]
        move, *arguments = random.choices(moves, [20, 2, 2, 4, 1, 1, 1, 0.1, 1, 1, 0.2, 8])[0]
        move(*arguments)
        table.wait(random.random())
        assert replay(match.ledger.start, match.ledger.log) == table.game
        gone |= {news.event.player for news in table.events("removed")}
        assert not gone & set(table.game.standings)
    while match.history.last:
        match.undo()
    match.ledger.take_back_end()
    match.history.cancel_round()
    removals = [action for action in match.ledger.log if isinstance(action, Remove)]
    assert table.game == replay(match.ledger.start, removals)
