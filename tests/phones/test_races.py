"""Imitated phones in a game, each on a network of its own."""

from dataclasses import replace
from random import Random

import pytest

from scripts.benchmarks.imitated_phone import ImitatedPhone, Network
from scripts.screens.table_states import party_named
from voicegame.decks.reading import load_deck
from voicegame.hearing.calls import Call
from voicegame.match.pacing import Phase
from voicegame.phones.addresses import Place
from voicegame.phones.art import Art
from voicegame.phones.directory import Phone
from voicegame.phones.messages import Buzz, Choose, IAm, ItWasMe, PlayBy, Status, Sync, View
from voicegame.session.game_session import Hooks, deal
from voicegame.session.phones.link import PhoneLink

TICK = 0.01
FAST, SLOW = Network(), Network(delay=0.25, jitter=0.005)


class Table:
    """Rocket and Pirate have phones, and Ninja has none."""

    def __init__(self, evening, way, networks, game="tomate"):
        evening.phones.place = Place("127.0.0.1", 0)
        evening.phones.turn_on(Art())
        party = party_named(["Rocket", "Pirate", "Ninja"])
        self.session = deal(evening, game, party, load_deck("farm"), Hooks(1))
        self.ears, self.match, self.link = evening.ears, self.session.match, PhoneLink(evening)
        directory = evening.phones.directory
        self.phones = [ImitatedPhone(directory, each, seed=n) for n, each in enumerate(networks)]
        for phone, sign in zip(self.phones, ("rocket", "pirate"), strict=True):
            phone.touch(0, IAm, sign)
            phone.touch(0.1, PlayBy, way)
        self.run_until(lambda: self.ears.time > 2)
        self.match.ready()

    def run_until(self, happened):
        for _ in range(3000):
            if happened():
                return
            self.ears.time += TICK
            for phone in self.phones:
                phone.run_until(self.ears.time)
            self.link.update(self.session)
            for heard in self.ears.poll():
                self.match.hear(self.link.hold(heard))
            self.session.update()
            self.session.presented(self.ears.time)
        raise AssertionError(f"stuck in {self.match.phase}")

    def next_card(self):
        self.run_until(lambda: self.match.referee)
        return self.match.game.answers[0], self.ears.time

    def shout(self, word, at, player=None):
        self.ears.calls.append(Call(round(at * 100), word, at, at + 0.3, at + 0.3, player=player))

    def winners(self):
        self.run_until(lambda: self.match.verdict)
        return self.match.verdict.decision.winners


@pytest.mark.parametrize("networks", [(FAST, SLOW), (SLOW, FAST)])
def test_the_first_to_press_wins_whichever_network_is_slow(evening, networks):
    table, random = Table(evening, "keys", networks), Random(0)
    rocket, pirate = table.phones
    for way in ("an answer", "the buzzer") * 2:
        word, shown = table.next_card()
        at = shown + random.uniform(0.05, 1)
        if way == "the buzzer":
            rocket.touch(at, Buzz)
        rocket.touch(at + (way == "the buzzer"), Choose, word)
        pirate.touch(at + 0.08, Choose, word)
        assert table.winners() == ("Rocket",)


def test_a_slow_press_beats_a_later_shout_and_a_later_key(evening):
    table = Table(evening, "keys", (SLOW, FAST))
    word, shown = table.next_card()
    table.phones[1].touch(shown + 0.7, Buzz)
    table.phones[0].touch(shown + 0.5, Buzz)
    table.phones[0].touch(shown + 2, Choose, word)
    table.phones[1].touch(shown + 1, Choose, word)
    table.shout(word, shown + 0.6, "Ninja")
    assert table.winners() == ("Rocket",)


def test_a_slow_buzzer_still_claims_its_shout(evening):
    table = Table(evening, "buzzer", (SLOW, FAST))
    word, shown = table.next_card()
    table.shout(word, shown + 0.5)
    table.phones[0].touch(shown + 0.75, Buzz)
    assert table.winners() == ("Rocket",)


def test_a_stalled_phone_holds_a_verdict_up_by_300_ms_at_most_and_its_player_shouts_on(evening):
    table, delays = Table(evening, "voice", (FAST, FAST)), []
    for stalls in (False, True):
        word, shown = table.next_card()
        table.phones[0].network = replace(FAST, stalls=((shown, shown + 99),) * stalls)
        table.ears.calls.append(
            Call(1 + stalls, word, shown + 0.5, shown + 0.5, 0, player="Rocket")
        )
        assert table.winners() == ("Rocket",)
        delays.append(table.match.now - (shown + 0.5 + table.match.options.tie_window))
    assert delays[0] < 0.15 < delays[1] <= 0.3 + TICK + 1e-6


def test_it_was_me_answers_the_question_and_a_late_buzz_does_not(evening):
    table = Table(evening, "voice", (SLOW, FAST))
    word, shown = table.next_card()
    table.phones[1].touch(shown + 0.1, ItWasMe)
    table.shout(word, shown + 0.5)
    table.run_until(lambda: table.phones[1].view.pad.may_claim)
    table.phones[0].touch(table.ears.time, Buzz)
    table.phones[1].touch(table.ears.time + 1, ItWasMe)
    assert table.winners() == ("Pirate",)


def test_it_was_me_corrects_a_guess_and_an_eager_buzz_does_not(evening):
    table = Table(evening, "voice", (FAST, SLOW))
    word, shown = table.next_card()
    chances = {"Ninja": 0.6, "Pirate": 0.3, "Rocket": 0.1}
    table.ears.calls.append(Call(1, word, shown + 0.5, shown + 0.8, shown + 0.8, chances=chances))
    assert table.winners() == ("Ninja",)
    table.phones[0].touch(table.ears.time + 0.4, Buzz)
    table.phones[1].touch(table.ears.time + 0.6, ItWasMe)
    table.run_until(lambda: table.match.referee)
    assert table.match.history.last.decision.winners == ("Pirate",)


@pytest.mark.parametrize(("after", "coins"), [(0.2, 3), (1.5, 2)])
def test_it_was_me_owns_up_to_a_wrong_call_only_once_the_question_could_be_read(
    evening, after, coins
):
    table = Table(evening, "voice", (FAST, FAST), "checkout")
    word, shown = table.next_card()
    wrong = next(each for each in table.match.game.choices if each != word)
    chances = {"Rocket": 0.5, "Pirate": 0.5}
    table.ears.calls.append(Call(1, wrong, shown + 0.5, shown + 0.8, shown + 0.8, chances=chances))
    table.shout(word, shown + 2, "Ninja")
    table.run_until(lambda: table.match.question)
    table.phones[0].touch(table.ears.time + after, ItWasMe)
    table.run_until(lambda: table.phones[0].view.status.headline == "Who made the wrong call?")
    table.next_card()
    assert table.match.game.shopper("Rocket").coins == coins


@pytest.mark.parametrize(
    ("lead", "is_right", "winner", "told"),
    [
        (0.2, True, "Rocket", "Right! You win the round"),
        (-0.1, True, "Pirate", "Too late"),
        (0.2, False, "Pirate", "Too late"),
    ],
)
def test_a_pick_that_a_stall_held_back_counts_from_its_touch(evening, lead, is_right, winner, told):
    table = Table(evening, "keys", (FAST, FAST))
    word, shown = table.next_card()
    wrong = next(each for each in table.match.game.choices if each != word)
    rocket, pirate = table.phones
    rocket.network = replace(FAST, stalls=((shown + 0.1, shown + 1.6),))
    rocket.touch(shown + 0.6 - lead, Choose, word if is_right else wrong)
    pirate.touch(shown + 0.6, Choose, word)
    assert table.winners() == ("Pirate",)
    table.run_until(lambda: table.ears.time > shown + 2)
    assert rocket.view.status.headline == told
    table.next_card()
    assert table.match.history.last.decision.winners == (winner,)


def test_two_thumbs_on_two_answers_make_one_call(evening):
    table = Table(evening, "keys", (SLOW, FAST))
    word, shown = table.next_card()
    wrong = next(each for each in table.match.game.choices if each != word)
    table.phones[1].touch(shown + 0.5, Choose, word)
    table.phones[1].touch(shown + 0.53, Choose, wrong)
    assert table.winners() == ("Pirate",)
    assert [note.call.word for note in table.match.verdict.notes] == [word]


def test_no_view_tells_a_hidden_card_from_the_other_answers(evening):
    table, views = Table(evening, "keys", (FAST, FAST)), set()
    word, shown = table.next_card()
    game = table.match.game
    table.phones[0].touch(shown + 0.5, Choose, word)
    table.run_until(lambda: views.add(table.phones[1].view) or table.match.phase is Phase.BEAT)
    answers = {tuple(option.word for option in view.pad.answers) for view in views}
    assert answers == {(), game.choices}
    words = " ".join(f"{view.status} {view.player} {view.pad.standings}" for view in views).lower()
    assert "round to “rocket”" in words
    assert [card for card in (*game.hidden, game.card) if card in words] == []
    assert table.phones[0].view.player.score == "1 card"


def test_a_press_is_dated_right_after_the_phones_clock_stood_still():
    phone, echo = Phone(View(Status(""))), None
    for now in range(100, 120):
        own = now - (50 if now < 110 else 55)
        echo = phone.sync(Sync("visit", own, echo), now + 0.01).now, own + 0.02
    phone.sync(Sync("visit", own + 1, echo, (Buzz(1, own + 0.9),)), now + 1.2)
    assert phone.actions[0].at == pytest.approx(now + 0.9, abs=0.005)
