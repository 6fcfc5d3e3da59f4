"""What the host says, when it keeps quiet, and that the game does not take it for a player."""

from random import Random

import pytest

from scripts.benchmarks.party import Party as Room
from scripts.benchmarks.party import calls_in
from scripts.screens.table_states import FOUR, party_named, wrong_word
from tests.support.evenings import next_card, say, wait, win
from tests.support.listening import listen, shouts
from tests.support.speech import in_a_room
from tests.support.tables import FARM, checkout
from voicegame.audio.blocks import RATE
from voicegame.games.catalogue import GAMES
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.calls import Call, Shout
from voicegame.match import news
from voicegame.match.awards import Feat
from voicegame.match.moments import Drama
from voicegame.match.pacing import Phase
from voicegame.match.words import DATA, SIGNS, WAKE, in_round, match_vocabulary, seating_vocabulary
from voicegame.session.game_session import Hooks, deal
from voicegame.session.host import script

both_games = pytest.mark.parametrize("key", GAMES)


class Party:
    """`lines` has when the host began each line, and its text. `told` has the events."""

    def __init__(self, evening, key):
        self.evening, self.lines, self.told = evening, [], []
        evening.sounds.speak = self._speak
        self.session = deal(evening, key, party_named(FOUR), FARM, Hooks(1, self.told.append))
        self.match = self.session.match

    def _speak(self, speech):
        self.lines.append((self.evening.now(), speech))
        return script.seconds(speech) + self.evening.sounds.delay

    def said(self):
        """Everything since it was last asked."""
        lines, self.lines = self.lines, []
        return " ".join(piece for _, speech in lines for piece in speech)

    def times(self, kind):
        return [told.t for told in self.told if isinstance(told.event, kind)]

    def play(self, rounds):
        random = Random(1)
        for _ in range(rounds):
            if next_card(self.session):
                winner, loser = random.sample(self.match.game.open_to, 2)
                if random.random() < 0.3:
                    say(self.session, wrong_word(self.match), loser)
                say(self.session, self.match.game.answers[0], winner)


def test_every_line_has_its_clips_and_none_has_the_wake_word():
    for line in (line for ways in script.LINES.values() for line in ways):
        pieces = [piece for piece in line.split(script.WHO) if any(map(str.isalpha, piece))]
        assert len(script.speech(line)) == len(pieces), line
        assert WAKE not in line.lower() and not line.rstrip("!.?").endswith("ready")
    assert all(script.speech(script.WHO, [sign]) == (sign,) for sign in DATA["signs"])
    needed = {*Drama, *(f"award_{feat}" for feat in Feat), *(f"rule_{key}" for key in GAMES)}
    assert needed <= set(script.LINES)


@both_games
def test_the_rule_is_told_once_an_evening_before_the_table_is_asked_to_be_ready(evening, key):
    party = Party(evening, key)
    wait(party.session, 20)
    (_, rule), (asked, ready) = party.lines
    assert rule == tuple(script.LINES[f"rule_{key}"]) and "ready" in ready[0]
    assert party.times(news.Waiting)[0] > asked + script.seconds(ready)
    party.lines.clear()
    wait(party.session.rematch(), 20)
    assert len(party.lines) == 1


def test_ready_cuts_the_rule_short_and_the_card_does_not_wait_for_its_end(evening):
    party = Party(evening, "checkout")
    wait(party.session, 1.3)
    say(party.session, "ready")
    wait(party.session, 0.6)
    assert (party.match.phase, len(party.lines)) == (Phase.OPEN, 1)


@both_games
@pytest.mark.parametrize(("pace", "delay"), [("normal", 0.0), ("fast", 0.0), ("normal", 0.3)])
def test_it_never_delays_a_card_or_speaks_over_one(evening, key, pace, delay):
    evening.sounds.delay, gaps = delay, []
    for is_on in (False, True):
        evening.change_settings(host=is_on, pace=pace)
        party = Party(evening, key)
        party.play(12)
        reveals, verdicts = party.times(news.Revealed), party.times(news.Decided)
        gaps.append([b - a for a, b in zip(verdicts, reveals[1:], strict=False)])
        assert len(party.lines) >= 12 if is_on else not party.lines
    assert gaps[1] == pytest.approx(gaps[0], abs=0.11)
    for began, speech in party.lines:
        ended = began + script.seconds(speech) + delay
        if began > reveals[0]:
            assert not any(a < ended and began < b for a, b in zip(reveals, verdicts, strict=True))


def test_it_names_each_winner_and_never_in_the_same_way_twice_running(evening):
    party, ways = Party(evening, "tomate"), []
    for name in FOUR * 2:
        next_card(party.session)
        party.said()
        win(party.session, name)
        ways.append(party.said())
        assert name.lower() in ways[-1]
        ways[-1] = ways[-1].replace(name.lower(), "")
    assert len(set(ways)) > 3 and all(map(str.__ne__, ways, ways[1:]))


def test_it_tells_of_a_lost_coin_a_knock_out_match_point_the_winner_and_the_awards(evening):
    party, count = Party(evening, "checkout"), evening.host.said
    session = party.session
    for n in range(3):
        next_card(session)
        say(session, wrong_word(party.match), "Ninja")
        assert count["coin"] == n
        win(session, "Rocket")
    wait(session, 1)
    assert party.said().endswith("ninja is out!")
    while next_card(session):
        win(session, "Rocket")
    wait(session, 16)
    assert (count["match_point"], count["winner"], count["another"]) == (1, 1, 1)
    assert sum(n for name, n in count.items() if name.startswith("award_")) == len(FOUR)


def test_its_question_is_no_answer_but_a_sign_that_outlasts_it_is(evening):
    party = Party(evening, "checkout")
    session, referee = party.session, next_card(party.session) and party.match.referee
    say(session, party.match.game.answers[0])
    assert party.said().endswith("Who was that? Shout your picture!")
    say(session, "wizard")
    assert referee.question.answers == []
    wait(session, 0.2)
    say(session, "ninja")
    assert party.match.verdict.decision.winners == ("Ninja",)


def guess(party):
    next_card(party.session)
    party.said()
    say(party.session, party.match.game.answers[0], seconds=0.6, Wizard=0.5, Rocket=0.4)


@both_games
def test_it_explains_the_first_guess_and_then_says_only_the_name(evening, key):
    party, said, rooms = Party(evening, key), [], []
    for _ in range(2):
        guess(party)
        next_card(party.session)
        began, speech = party.lines[-1]
        rooms.append(party.times(news.Revealed)[-1] - began - script.seconds(speech))
        said.append(party.said())
    assert said == ["wizard If it was you, shout your picture!", "wizard"]
    assert min(rooms) > 1.2


def test_it_lowers_its_voice_for_as_long_as_the_table_can_object_to_its_guess(evening):
    party = Party(evening, "tomate")
    guess(party)
    wait(party.session, 2)
    assert evening.sounds.is_ducked
    next_card(party.session)
    assert not evening.sounds.is_ducked


def test_its_guess_is_no_claim_but_another_sign_is_one_even_over_its_voice(evening):
    party = Party(evening, "checkout")
    guess(party)
    assert evening.host.is_speaking
    start = evening.ears.time + 0.02
    evening.ears.calls.append(Call(0, "wizard", start, start + 1.2, start + 1.2))
    say(party.session, "rocket", seconds=1.3)
    assert (party.match.history.last.decision.winners, party.match.question) == (("Rocket",), None)


@pytest.mark.parametrize("after", [0.3, 0.7])
def test_the_real_listener_tells_an_objection_from_a_guess_that_is_as_loud(speech_model, after):
    table = match_vocabulary(checkout_vocabulary(), SIGNS)
    vocabulary = in_round(table, checkout(), SIGNS)
    heard, mistaken = 0, []
    for guessed, objector in zip(SIGNS, (*SIGNS[3:], *SIGNS[:3]), strict=True):
        room, name = Room(2.5), script.samples((guessed,), RATE)
        room.play(name / name.std(), 0.6)
        room.say("john", objector, 0.5 + after, take=1)
        words = {call.word for call in calls_in(listen(speech_model, room.sound, vocabulary))}
        heard += objector in words
        mistaken += words - {guessed, objector}
    assert heard >= len(SIGNS) * (0.5 if after < 0.5 else 0.85)
    assert not mistaken


def test_its_again_is_not_a_shout_that_needs_another(evening):
    party, ears = Party(evening, "checkout"), evening.ears
    next_card(party.session)
    ears.shouts.append(Shout(ears.time + 0.1, ears.time + 0.5, -20, False))
    wait(party.session, 0.6)
    assert evening.host.said["again"] == 1
    ears.shouts.append(Shout(ears.time + 0.1, ears.time + 0.7, -20, False))
    wait(party.session, 2)
    assert (len(party.times(news.Again)), len(party.times(news.Unclear))) == (1, 1)


def test_the_real_listener_hears_ready_only_in_the_lines_that_say_it(speech_model):
    names = ("joined", "anyone_else", "rule_tomate", "rule_checkout", "hold_back", "winner")
    found = []
    for way in (way for name in names for way in script.LINES[name]):
        sound = in_a_room(script.samples(script.speech(way, ["robot"]), RATE))
        heard = listen(speech_model, sound, seating_vocabulary())
        readings = [*calls_in(heard), *(shout.guess for shout in shouts(heard) if shout.guess)]
        found += [way] * any(one.word == "ready" and one.word_confidence > 0.2 for one in readings)
    assert found == script.LINES["anyone_else"]
