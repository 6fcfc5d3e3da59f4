import random
from collections import Counter

import pytest

from scripts.benchmarks.bots import DECK
from voicegame.games.catalogue import GAMES
from voicegame.hearing.calls import Call, Heard, Shout
from voicegame.match.pacing import Pause, Phase
from voicegame.match.practice import scores
from voicegame.match.practice.dealer import Weakness
from voicegame.match.practice.drill import WRONG_COSTS, Cue, Drill
from voicegame.match.seats import Options
from voicegame.match.words import Command
from voicegame.rules import checkout as positions
from voicegame.rules.checkout import clashes
from voicegame.rules.deck import Deck, Item, Topic

RUN_SECONDS = {"tomate": 30, "checkout": 60, "nameit": 30}
each_game = pytest.mark.parametrize("game", GAMES)


def dealer(game, weakness=None, seed=1, level=3):
    return GAMES[game].dealer(DECK, level, weakness or Weakness(), seed)


def wait(drill, seconds):
    now = drill.now + seconds
    drill.hear(Heard(now, now))
    drill.advance(now)


def reveal(drill):
    while drill.phase not in (Phase.OPEN, Phase.OVER):
        drill.ready()
        wait(drill, 0.1)
        drill.shown(drill.now)
    return drill


def opened(game="tomate", **options):
    return reveal(Drill(dealer(game), Options(**options)))


def shout(drill, word, after=1.0, sure=1.0):
    start = drill.phase_began + after
    now = max(drill.now, start + 0.5)
    drill.hear(Heard(now, now, (Call(1, word, start, start + 0.4, now, sure),)))
    drill.advance(now)


def score(drill):
    return scores.score(drill.attempts, 100, drill.dealer.usual_seconds)


def a_wrong_word(drill):
    wrong = (word for word in drill.game.choices if word not in drill.game.answers)
    return next(word for word in wrong if drill.last is None or word != drill.last.card)


def play(drill, results, after=1.0):
    for right in results:
        reveal(drill)
        shout(drill, drill.game.answers[0] if right else a_wrong_word(drill), after)
    return drill


@each_game
def test_the_reaction_runs_from_the_reveal_to_the_start_of_the_word(game):
    drill = play(opened(game), [True], after=0.83)
    assert drill.last.right and drill.last.reaction == pytest.approx(0.83)


@each_game
@pytest.mark.parametrize(("after", "wrong_every"), [(0.7, 99), (3, 99), (1.5, 3), (6, 2)])
def test_a_run_takes_as_long_as_its_clock_says(game, after, wrong_every):
    drill = Drill(dealer(game), Options())
    wait(drill, 20)
    drill.ready()
    while drill.phase is not Phase.OVER:
        assert drill.seconds_left == pytest.approx(max(0, 20 + RUN_SECONDS[game] - drill.now))
        wait(drill, 0.05)
        drill.shown(drill.now)
        if drill.phase is Phase.OPEN and drill.now >= drill.phase_began + after:
            wrong = (len(drill.attempts) + 1) % wrong_every == 0
            drill.choose(a_wrong_word(drill) if wrong else drill.game.answers[0], drill.now)
    assert RUN_SECONDS[game] - 0.01 < drill.now - 20 < RUN_SECONDS[game] + 0.7


@each_game
def test_the_next_card_is_up_as_soon_as_a_right_answer_is_heard(game):
    drill = opened(game)
    first = drill.game.card
    drill.own_sound(0.3)  # the chime does not hold it back
    shout(drill, drill.game.answers[0])
    assert drill.phase is Phase.SHOWING and drill.game.card != first


def test_the_player_sets_the_pace():
    def cards(after):
        drill = opened()
        while drill.phase is not Phase.OVER:
            shout(drill, drill.game.answers[0], after)  # heard half a second after it begins
            reveal(drill)
        return score(drill).right

    assert (cards(0.6), cards(1.6), cards(3)) == (25, 13, 8)


def test_a_word_said_twice_does_not_answer_the_next_card():
    drill = opened("checkout")
    word = drill.game.answers[0]
    shout(drill, word)
    drill.shown(drill.now)
    shout(drill, word, after=0.22)
    assert len(drill.attempts) == 1
    shout(drill, word, after=1.5)
    assert len(drill.attempts) == 2


@pytest.mark.parametrize("right", [True, False])
def test_the_last_cards_word_said_late_or_again_is_no_miss_for_the_next(right):
    drill = reveal(play(opened("nameit"), [right]))
    shout(drill, drill.last.card, after=1)
    assert len(drill.attempts) == 1 and drill.phase is Phase.OPEN


@pytest.mark.parametrize("game", ["tomate", "nameit"])
def test_a_card_is_won_by_its_sound_though_the_listener_names_another_card(game):
    topics = ("night", "sun", "moon"), ("knight", "king", "queen"), ("cat", "dog", "fox")
    deck = Deck("", tuple(Topic(words[0], tuple(map(Item, words))) for words in topics))
    drill = Drill(GAMES[game].dealer(deck, 3, Weakness(["knight"]), 1), Options())
    while reveal(drill).game.puzzle != "knight":
        shout(drill, drill.game.puzzle, after=0.5)
        assert drill.phase is not Phase.OVER
    shout(drill, "night")
    assert (drill.last.card, drill.last.right) == ("knight", True)


@each_game
def test_a_wrong_call_ends_the_streak_and_costs_time(game):
    drill = play(opened(game), [True, True, True, False, True], after=0.4)
    assert (score(drill).right, score(drill).streak, score(drill).longest_streak) == (4, 1, 3)
    before = play(drill, [False]).seconds_left
    wait(drill, WRONG_COSTS - 0.1)
    assert drill.phase is Phase.VERDICT
    assert drill.seconds_left == pytest.approx(before - WRONG_COSTS + 0.1)


@pytest.mark.parametrize(("after", "counts"), [(0.0, False), (0.19, False), (0.21, True)])
def test_a_call_within_200_ms_is_no_answer_and_is_asked_for_again(after, counts):
    drill = play(opened(), [True], after)
    assert len(drill.attempts) == counts
    assert (drill.unclear_at == drill.now) != counts


def test_talk_before_the_reveal_and_the_revealed_cards_name_are_no_calls():
    drill = opened()
    shout(drill, drill.game.answers[0], after=-0.01)
    shout(drill, drill.game.card)
    assert drill.phase is Phase.OPEN and not drill.attempts


def test_calls_are_judged_by_their_start_and_not_by_their_arrival():
    drill = opened()
    began = drill.phase_began
    short = Call(1, drill.game.answers[0], began + 1.2, began + 1.4, began + 1.5)
    long = Call(2, a_wrong_word(drill), began + 1.0, began + 1.9, began + 2)
    for heard in (Heard(began + 1.5, began + 1.0, (short,)), Heard(began + 2, began + 2, (long,))):
        assert not drill.attempts
        drill.hear(heard)
        drill.advance(heard.now)
    assert drill.last.said == long.word


def test_one_doubtful_wrong_word_is_free_and_a_second_is_not():
    drill = opened()
    first, second, *_ = (word for word in drill.game.choices if word not in drill.game.answers)
    for after in (1, 1.5):
        shout(drill, first, after, sure=0.5)
    assert not drill.attempts and drill.unclear_at == drill.now
    shout(drill, second, after=2, sure=0.5)
    assert not drill.last.right


def test_a_shout_that_was_not_understood_is_shown_and_costs_nothing():
    drill = opened()
    now = drill.now + 1
    drill.hear(Heard(now, now, shouts=(Shout(now - 0.5, now, -20, understood=False),)))
    assert drill.unclear_at == now and not drill.attempts


@pytest.mark.parametrize("during_next_round", [False, True])
def test_a_strike_restores_the_streak_and_the_clock_and_works_once(during_next_round):
    drill = reveal(play(opened(), [True, True]))
    before, missed = drill.seconds_left, play(drill, [False]).last.card
    wait(drill, 1)
    while during_next_round and drill.phase is Phase.VERDICT:
        wait(drill, 0.1)
    drill.take_cues()
    drill.undo()
    drill.undo()
    assert drill.take_cues() == [Cue.STRUCK]
    assert score(drill).streak == 2 and drill.seconds_left == pytest.approx(before)
    assert drill.dealer.weakness.weight(missed) == 1
    assert score(play(drill, [True])).streak == 3


def test_the_spoken_commands_work():
    drill = Drill(dealer("checkout"), Options())
    shout(drill, Command.READY.value)
    assert drill.phase is Phase.BEAT
    shout(play(drill, [False]), Command.UNDO.value)
    assert drill.struck
    shout(reveal(drill), Command.PASS.value)
    assert drill.last.said is None
    shout(drill, Command.PAUSE.value)
    assert drill.phase is Phase.PAUSED


def test_an_answer_by_key_is_timed_by_the_press():
    drill = opened("checkout")
    drill.choose(drill.game.answers[0], drill.phase_began + 0.7)
    assert drill.last.right and drill.last.reaction == pytest.approx(0.7)


def test_three_silent_rounds_are_misses_and_then_it_pauses():
    drill = opened(round_seconds=2)
    while drill.phase is not Phase.PAUSED:
        wait(drill, 0.5)
        drill.shown(drill.now)
    assert [(a.said, a.right) for a in drill.attempts] == [(None, False)] * 3
    assert drill.paused_for is Pause.SILENCE


def test_a_player_who_is_only_too_slow_is_not_taken_for_absent():
    drill = opened(round_seconds=1)
    for _ in range(4):
        wait(drill, 1.1)
        shout(drill, drill.game.answers[0], after=0.2)
        wait(drill, WRONG_COSTS)
        assert drill.phase is Phase.BEAT
        reveal(drill)
    assert score(drill).right == 0


def test_the_card_that_the_clock_cuts_short_is_no_miss():
    drill = play(opened(round_seconds=0), [True])
    wait(reveal(drill), 29.1)
    assert drill.phase is Phase.OVER and len(drill.attempts) == 1


def test_a_call_that_began_in_time_counts_although_it_arrives_late():
    drill = opened(round_seconds=2)
    began = drill.phase_began
    drill.hear(Heard(began + 2.3, began + 1.9))
    drill.advance(began + 2.3)
    shout(drill, drill.game.answers[0], after=1.9)
    assert drill.last.right


def test_a_pause_costs_nothing_and_the_hidden_cards_are_shown_again():
    drill = opened()
    hidden, left = drill.game.hidden, drill.seconds_left
    wait(drill, 3)
    drill.pause(Pause.MICROPHONE)
    wait(drill, 100)
    drill.ready()
    assert (drill.phase, drill.game.hidden, drill.seconds_left) == (Phase.STUDY, hidden, left)


def test_no_card_is_revealed_into_the_games_own_sound():
    drill = Drill(dealer("tomate"), Options())
    drill.ready()
    drill.own_sound(5)
    wait(drill, 4.9)
    assert drill.phase is Phase.BEAT


def test_the_revealed_card_becomes_the_hidden_one():
    drill = opened()
    before = drill.game
    assert reveal(play(drill, [False])).game.hidden[before.topic] == before.card


def test_no_colour_is_asked_twice_running():
    dealing = dealer("tomate")
    for _ in range(100):
        before = dealing.game.topic
        dealing.play_on()
        assert dealing.game.topic != before


@pytest.mark.parametrize(
    ("game", "weak"),
    [
        ("tomate", "cow"),
        ("nameit", "cow"),
        ("checkout", positions.NONE_FITS),
        ("checkout", positions.COLOUR_TRAPS),
    ],
)
def test_what_is_missed_comes_back_more_often(game, weak):
    def share(misses):
        dealing, asked = dealer(game, level=3 if game == "tomate" else 2), Counter()
        for _ in range(900):
            kind = dealing.game.puzzle
            asked[kind] += 1
            dealing.weakness.note(kind, not (misses and kind == weak))
            dealing.play_on()
        return asked[weak]

    assert share(misses=True) > 1.8 * share(misses=False) > 0


def test_a_card_that_is_due_comes_more_often_until_it_has_been_right():
    weakness = Weakness(["silo"])
    assert weakness.weight("silo") > weakness.weight("cow") == 1
    weakness.note("silo", True)
    assert weakness.weight("silo") == 1


@pytest.mark.parametrize("level", GAMES["checkout"].levels(DECK))
def test_every_shop_is_legal_and_every_kind_of_position_comes_up(level):
    dealing, kinds = dealer("checkout", level=level), set()
    for _ in range(120):
        game = dealing.game
        cards = [game.card, *(card for aisle in game.aisles for card in aisle)]
        assert len(set(cards)) == len(cards) == 1 + 6 * (level + 1)
        assert all(clashes(aisle, card) == (card,) for aisle in game.aisles for card in aisle)
        kinds.add(game.puzzle)
        dealing.play_on()
    assert len(kinds) == 4


@each_game
@pytest.mark.parametrize("seed", range(8))
def test_any_sequence_of_requests_ends_with_a_clock_that_adds_up(game, seed):
    chance = random.Random(seed)
    drill = Drill(dealer(game, seed=seed), Options(), seed=seed)
    moves = [drill.ready, drill.ready, drill.pause, drill.undo, drill.pass_round]
    moves += [lambda: wait(drill, chance.uniform(0, 3)), lambda: drill.shown(drill.now)] * 6
    moves += [lambda: drill.choose(chance.choice(drill.game.choices), drill.now)] * 3
    for _ in range(5000):
        chance.choice(moves)()
        assert 0 <= drill.seconds_left <= RUN_SECONDS[game]
    assert drill.phase is Phase.OVER and drill.take_cues().count(Cue.OVER) == 1
