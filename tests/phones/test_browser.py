"""Real Chromium as a phone: at a real `voicegame play`, and at the window with scripted ears.

The game's clock stands still while a page is being handled, so a slow machine runs out of no timer.
"""

import contextlib
import json
import time

import numpy as np
import pytest
import soundfile

from scripts.screens.table_states import party_named, wrong_word
from tests.support.game_process import GameProcess
from tests.support.handsets import Handset, Room
from tests.support.phones import Client, chromium
from tests.support.rooms import calls, hiss
from voicegame.audio.blocks import RATE
from voicegame.decks.reading import load_deck
from voicegame.games.catalogue import GAMES
from voicegame.match.seats import Plays
from voicegame.phones import door, limits
from voicegame.storage.profiles import new_profile, save_profile
from voicegame.storage.settings import Settings, save_settings

NAME = "<i>Zoë</i>"
SEED = 6  # its second card has another colour, so a straggling call costs nothing
SETTINGS = Settings(topics=3, pace="fast", tomate_seconds=100)
TICK = 0.1
FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SAFARIS_WAKE_LOCK = """
    window.locks = [];
    addEventListener("pointerup", () => { window.wasTouched = true; }, true);
    navigator.wakeLock.request = async () => {
        if (!window.wasTouched) throw new DOMException("", "NotAllowedError");
        locks.push({ released: false, release() {} });
        return locks.at(-1);
    };
"""


class Game(GameProcess):
    """The laptop hears only hiss, through a pipe."""

    def __init__(self):
        arguments = ("--players", f"{NAME},Blue", "--seed", str(SEED), "--audio", "-")
        super().__init__("tomate", *arguments, "--phones", "127.0.0.1:0")
        self._ticks = 0

    def open(self):
        url = self.wait_for("phones", timeout=120)["url"]
        self._onlooker = Client(url)
        self._onlooker.request("GET")
        return url

    def run(self, *until, seconds=120):
        """In real time, since the browser's microphone runs in that."""
        began = time.monotonic()
        for n in range(round(seconds / TICK)):
            self._ticks += 1
            self.process.stdin.write((hiss(TICK, -66, self._ticks) * 32767).astype("<i2").tobytes())
            self.process.stdin.flush()
            time.sleep(max(0, began + (n + 1) * TICK - time.monotonic()))
            self._let_it_catch_up()
            while until and (event := self.next_event(0)):
                if event["event"] in until:
                    return event
        assert not until, self.events[-6:]

    def _let_it_catch_up(self):
        """Sound left in the pipe would move the clock on while the page is being handled."""
        for _ in range(600 * (self._ticks % 3 == 0)):
            if json.loads(self._onlooker.sync().body)["now"] > (self._ticks - 2) * TICK:
                return
            time.sleep(TICK)


def first_answer():
    seats = party_named([NAME, "Blue"]).seats
    return GAMES["tomate"].deal(seats, SETTINGS, load_deck("farm"), SEED).answers[0]


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    return tmp_path_factory.mktemp("phone") / "call.wav"


@pytest.fixture(scope="module")
def browser(microphone):
    with chromium(microphone) as browser:
        yield browser


@pytest.fixture
def room(browser, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_A_SECOND", 1000)  # all the phones share an address
    with contextlib.closing(Room(browser)) as room:
        yield room


def test_a_phone_joins_wins_by_voice_and_by_button_and_keeps_its_seat(
    browser, microphone, model_path, home
):
    save_settings(SETTINGS)
    voices = ("john", "cori", "linda")
    sound = np.concatenate([calls([first_answer()], voice, pause=1.2) for voice in voices])
    soundfile.write(microphone, sound + hiss(len(sound) / RATE, -66), RATE)
    with contextlib.closing(Game()) as game, contextlib.closing(Handset(browser)) as phone:
        page = phone.page
        page.goto(game.open())
        phone.tap(f"I am {NAME}")

        phone.tap("Settings", "Use my microphone")
        assert "Advanced" in page.locator("#warning").inner_text()
        page.get_by_role("link", name="Go on").tap()
        page.locator("#details-button").click()
        page.locator("#proceed-link").click()
        page.locator("#hint", has_text="Listening for the laptop").wait_for()
        page.wait_for_function("() => document.querySelector('meter').value > 0.3")
        event = game.run("verdict", "question")
        if event["event"] == "question" or event["winners"] != [NAME]:
            game.run(seconds=0.3)
            phone.tap("It was me")
            event = game.run("verdict", "correction")
        assert (event["round"], event["winners"]) == (1, [NAME]), game.events

        phone.tap("Settings", "Turn it off")
        with page.expect_response(lambda reply: b"keys" in (reply.request.post_data_buffer or b"")):
            page.get_by_label("buttons only").tap()
        page.reload()
        page.get_by_role("heading", name=NAME, exact=True).wait_for()
        page.locator("#score", has_text="1 card").wait_for()

        (answer,) = game.run("reveal")["answers"]
        game.run(seconds=1)
        phone.sees("Pick your answer!")
        button = page.get_by_role("button", name=answer, exact=True)
        button.press("Enter")  # as a screen reader does
        page.locator(".chosen").wait_for()
        event = game.run("verdict")
        assert (event["round"], event["winners"]) == (2, [NAME]), game.events
    stored = [*home.glob("config/**/*.json"), *home.glob("data/**/*.json")]
    assert [path.name for path in stored] == ["settings.json"]


def test_every_press_is_answered_and_no_control_ever_moves(room):
    party = party_named(["Ann", "Bob", "You", "Dad"])
    match = room.sit_down("checkout", party, Dad={"wait": 2.0})
    ann, dad = room.phone("I am Ann"), room.phone("I am Dad")
    dad.play_by("buttons only")
    assert ann.colour != dad.colour

    room.next_card(match)
    dad.sees("Wait 2")
    assert not dad.shows("Buzz")
    dad.tap(match.game.answers[0])
    dad.sees("Not yet")
    ann.sees("Shout!")
    ann.tap("Buzz")
    ann.has_shown("Taken")
    ann.sees("Pick your answer!")
    ann.tap("Buzz")  # a second buzz finds no answer under it
    ann.tap(wrong_word(match))
    room.wait(0.5)
    ann.sees("costs a coin", vibration="wrong")
    room.wait(1.2)
    dad.sees("Pick your answer!")
    dad.tap(match.game.answers[0])
    room.wait(0.5)
    dad.sees("Right!", vibration="right")
    ann.tap("Buzz")
    ann.sees("Too late")
    assert [match.game.shopper(name).coins for name in ("Ann", "Dad")] == [2, 3]

    room.next_card(match)
    room.stage.call(match.game.answers[0], You=0.6, Ann=0.35)
    room.until_decided(match)
    assert match.is_guessing
    ann.sees("Was it “You”?", "If it was you")
    ann.tap("It was me")
    ann.sees("You win the round")
    assert match.verdict.decision.winners == ("Ann",)

    for _ in range(2):
        room.next_card(match)
        room.stage.call(wrong_word(match), "Ann")
        room.stage.call(match.game.answers[0], "You", after=0.3)
        room.wait(1.2)
    ann.sees("You are out of the game")
    dad.sees("Round to “You”")
    match.pause()
    dad.sees("Paused")
    match.end()
    room.wait(1.2)
    for phone in (ann, dad):
        phone.sees("Vote for the next game")
        phone.tap("Play Alles Tomate!")
    assert room.stage.shows("2 votes")
    third = room.client().take_up(match.seat("Bob").sign)
    third.sync({"kind": "vote", "game": "tomate"})
    dad.sees("Watch the laptop")

    match = room.stage.app.screen.match
    room.next_card(match)
    room.wait(2)
    dad.sees("Pick your answer!")
    assert dad.pictures == list(match.game.choices)
    dad.tap(wrong_word(match))
    room.wait(0.5)
    dad.sees("is wrong", "locked out of this round")
    for phone in (ann, dad):
        assert phone.moved == []
    assert {"Buzz", "It was me", "answer 0", "answer 6", "Settings"} <= set(ann.places)


def test_a_buzzer_claims_its_shout_and_buttons_only_holds_into_the_next_lobby(room):
    room.lobby("tomate")
    ann, bob = room.phone("Ninja"), room.client().join("robot")
    ann.play_by("buzzer and shout")
    match = room.start()
    room.next_card(match)
    ann.sees("Buzz and shout!")
    ann.tap("Buzz")
    room.stage.call(match.game.answers[0], Robot=0.6, Ninja=0.3)
    room.wait(1.2)
    ann.sees("You win the round")
    assert "Round to “Ninja”" in bob.status

    room.next_card(match)
    ann.play_by("buttons only")
    ann.sees("Pick your answer!")
    room.back_to_the_menu()
    ann.sees("Your seat is kept")
    lobby = room.lobby("checkout")
    ann.sees("You have a seat")
    assert [seat.plays for seat in lobby.party.seats if seat.name == "Ninja"] == [Plays.KEYS]


def test_a_promised_seat_is_kept_or_the_reason_is_given(room):
    room.lobby("tomate")
    ann = room.phone()
    room.client().join("ninja")
    ann.page.get_by_role("button", name="Ninja").tap()  # before the game has heard of either
    ann.sees("Somebody was quicker")
    ann.tap("Robot")
    room.back_to_the_menu()
    assert [seat.name for seat in room.lobby("checkout").party.seats] == ["Ninja", "Robot"]

    ann.tap("Settings", "Leave", "Yes, leave")
    ann.sees("You have left")
    room.client().join("pirate")
    match = room.start()
    assert set(match.people) == {"Ninja", "Pirate"}
    room.next_card(match)
    ann.tap("Robot")
    ann.sees("when this round is over")
    match.end()
    ann.sees("You play in the next game")
    room.wait(1.2)
    room.stage.click("Play again")
    ann.sees("Watch the laptop")
    assert "Robot" in room.stage.app.screen.match.game.playing

    for sign in ("rocket", "wizard", "dragon", "penguin", "viking"):
        room.client().join(sign)
    ninth = room.phone()
    ninth.sees("The table is full")
    assert ninth.page.locator("button:enabled:visible").count() == 0


def test_a_returning_guest_is_asked_and_both_sides_can_undo_it(room):
    save_profile(stored := new_profile("Ann", "viking"))
    party = room.lobby("tomate").party
    party.join(new_profile("Bob", "rocket"))
    phone = room.phone("I am Bob")
    phone.tap("Settings", "Not me")
    phone.sees("Pick your picture")
    for name, seats in (("bob", ["Bob"]), ("ann", ["Bob", "Ann"])):
        phone.page.get_by_label("Your name").fill(name)
        phone.tap("Ninja")
        phone.sees("Is that you?")
        phone.tap("Yes, that is me")
        phone.sees("You have a seat")
        assert [seat.name for seat in party.seats] == seats
        assert f"A phone has joined as “{seats[-1]}”" in room.stage.evening.messages[-1]
        assert (party.seats[-1].profile == stored.id) == (name == "ann")
        room.stage.click(f"refuse {seats[-1]}")
        phone.sees(f"you are not “{seats[-1]}”")
        assert [seat.name for seat in party.seats] == ["Bob"]


def test_a_phone_is_told_why_it_is_out(room, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_FAREWELL", 60)  # however busy the machine is
    monkeypatch.setattr(door, "OPEN_SECONDS", 60)
    room.lobby("tomate")
    first, second = room.phone("Rocket"), room.client().join("ninja")
    room.stage.click("remove Rocket")
    first.sees("The table removed this phone")
    third = room.phone()
    room.stage.click("remove Ninja")
    assert second.sync().status == 404
    third.tap("Robot")
    third.sees("You have a seat")
    room.stage.click("Switch phones off")
    third.sees("Phones are switched off")
    assert first.controls == third.controls == []

    room.stage.click("Use phones")
    third.page.goto(room.url[:-1])
    third.page.get_by_text("press “Use phones”").wait_for()
    assert third.page.evaluate("document.documentElement.scrollWidth") == 320
    third.page.goto(room.url)
    third.tap("I am Robot")
    room.stage.evening.close()
    third.page.get_by_text("The game is closed").wait_for()
    assert third.controls == []


def test_a_page_outlasts_a_refusal_a_lost_network_and_a_locked_screen(room):
    room.lobby("tomate")
    phone = room.phone(script="delete Navigator.prototype.wakeLock")  # as over plain HTTP
    phone.page.evaluate("document.getElementById('name').value = 'x'.repeat(200)")
    phone.tap("Ninja")
    phone.has_shown("The laptop did not take that")
    phone.page.get_by_label("Your name").fill(FAMILY)
    phone.tap("Ninja")
    phone.page.get_by_role("heading", name=FAMILY).wait_for()
    phone.page.locator("#hint", has_text="If the screen goes dark").wait_for()
    phone.page.wait_for_function("() => !document.querySelector('video').paused")

    hanging = []
    phone.page.route("**/sync", lambda route: hanging.append(route))
    phone.sees("No answer from the laptop")
    assert phone.controls == []
    # With no more timers, only waking can make the page ask again.
    phone.page.evaluate("""() => {
        for (let id = setTimeout(() => {}); id; id--) clearTimeout(id);
        window.setTimeout = () => {};
    }""")
    phone.page.route("**/sync", lambda route: route.continue_())
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("You have a seat")


def test_the_screen_is_kept_on_from_the_first_touch_and_after_waking(room):
    room.lobby("tomate")
    phone = room.phone(script=SAFARIS_WAKE_LOCK)
    assert phone.page.evaluate("locks.length") == 0
    phone.tap("Ninja")
    phone.page.evaluate("locks[0].released = true")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert phone.page.evaluate("locks.map((lock) => lock.released)") == [True, False]
