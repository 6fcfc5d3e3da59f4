"""Real Chromium as a phone, at a real `voicegame play`.

The laptop hears only hiss, through a pipe. That is the game's clock, and it stands still while the
page is being handled, so a slow machine runs out of no timer.
"""

import contextlib
import json
import time

import numpy as np
import soundfile

from scripts.screens.table_states import party_named
from tests.support.game_process import GameProcess
from tests.support.phones import Client, chromium
from tests.support.rooms import calls, hiss
from voicegame.audio.blocks import RATE
from voicegame.decks.reading import load_deck
from voicegame.games.catalogue import GAMES
from voicegame.storage.settings import Settings, save_settings

NAME = "<i>Zoë</i>"
SEED = 6  # its second card has another colour, so a straggling call costs nothing
SETTINGS = Settings(topics=3, pace="fast", tomate_seconds=100)
TICK = 0.1


class Game(GameProcess):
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


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def fits_a_thumb(page):
    """Nothing is off the screen, and nothing to touch is small."""
    boxes = [each.bounding_box() for each in page.locator("button:visible, select:visible").all()]
    inside = all(
        box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 568 for box in boxes
    )
    return inside and min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_phone_joins_wins_by_voice_and_by_buzzer_and_keeps_its_seat(model_path, home, tmp_path):
    save_settings(SETTINGS)
    voices = ("john", "cori", "linda")
    sound = np.concatenate([calls([first_answer()], voice, pause=1.2) for voice in voices])
    soundfile.write(tmp_path / "call.wav", sound + hiss(len(sound) / RATE, -66), RATE)
    with contextlib.closing(Game()) as game, chromium(tmp_path / "call.wav") as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(game.open())
        button(page, f"I am {NAME}").wait_for()
        assert fits_a_thumb(page)
        button(page, f"I am {NAME}").tap()

        button(page, "Use my microphone").tap()
        assert "Advanced" in page.get_by_role("dialog").inner_text()
        page.get_by_role("link", name="Go on").tap()
        page.locator("#details-button").click()
        page.locator("#proceed-link").click()
        page.get_by_text("Listening for the laptop").wait_for()
        page.wait_for_function("() => document.querySelector('meter').value > 0.3")
        event = game.run("verdict", "question")
        if event["event"] == "question":
            game.run(seconds=0.5)
            button(page, "It was me").tap()
            event = game.run("verdict")
        assert (event["round"], event["winners"]) == (1, [NAME]), game.events

        button(page, "Turn it off").tap()
        with page.expect_response(
            lambda reply: b'"keys"' in (reply.request.post_data_buffer or b"")
        ):
            page.get_by_label("I play by").select_option("buttons only")
        page.reload()
        page.get_by_role("heading", name=NAME).wait_for()
        page.get_by_text("1 card", exact=True).wait_for()

        (answer,) = game.run("reveal")["answers"]
        game.run(seconds=1)
        button(page, answer).wait_for()
        assert fits_a_thumb(page)
        button(page, "Buzz").tap()
        choosing = page.get_by_text("Pick your answer!", exact=True)
        choosing.wait_for()
        button(page, answer).press("Enter")  # as a screen reader does, with no touch
        choosing.wait_for(state="hidden")
        event = game.run("verdict")
        assert (event["round"], event["winners"]) == (2, [NAME]), game.events
        assert errors == []
    assert [path.name for path in home.rglob("*.json")] == ["settings.json"]
