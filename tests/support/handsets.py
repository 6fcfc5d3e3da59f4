"""Pages in a browser at the size of a small phone, and the window that they play at."""

import itertools
import time

from scripts.screens.stage import Stage
from scripts.screens.table_states import next_card, sit_down
from tests.support.phones import Client
from voicegame.session.game_session import Hooks
from voicegame.ui.screens.lobby.screen import LobbyScreen
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.phone_art import PhoneArt

WIDTH, HEIGHT = 320, 550
THUMB = 44
PATIENCE = 60
TAKE_NOTES = """
    window.felt = [];
    navigator.vibrate = (pattern) => felt.push(pattern);
    window.shown = new Set();
    const note = () => shown.add(document.querySelector("#headline")?.textContent);
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
"""
VIBRATIONS = {"right": [50, 50, 50, 50, 120], "wrong": [350]}
# Each button that can be touched, with its box; an answer is named by its place in the row.
LOOK = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const buttons = [...top.querySelectorAll("button")].filter((each) => each.checkVisibility());
    const status = document.querySelector("#status");
    return {
        status: status.innerText,
        isCut: status.scrollHeight > status.clientHeight,
        layout: top === document ? document.querySelector("#seat").className : top.id,
        buttons: buttons.map((each) => {
            const { left, top, right, bottom } = each.getBoundingClientRect();
            const label = each.ariaLabel || each.textContent || each.firstChild.alt;
            const row = each.parentElement;
            const n = [...row.children].indexOf(each);
            const name = row.id === "answers" ? `answer ${n}` : label;
            return { label, name, group: row.id, box: [left, top, right, bottom] };
        }),
    };
}"""


class Handset:
    """Each look at the page checks that its controls fit a thumb, and notes where they are."""

    def __init__(self, browser, room=None, script=""):
        self._room = room
        self._context = browser.new_context(
            viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True
        )
        self.page = self._context.new_page()
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.add_init_script(TAKE_NOTES + script)
        self._errors = []
        self.page.on("pageerror", lambda error: self._errors.append(error))
        self._boxes = {}

    @property
    def controls(self):
        return [button["label"] for button in self._look()["buttons"]]

    @property
    def places(self):
        return {name for _, name in self._boxes}

    @property
    def moved(self):
        """The controls that have had two places, or that lay where another of the round's has."""
        places = [(*key, box) for key, boxes in self._boxes.items() for box in boxes]
        return [
            (name, other)
            for (layout, name, box), (same, other, second) in itertools.combinations(places, 2)
            if layout == same and (name == other or _overlap(box, second))
        ]

    @property
    def colour(self):
        return self.page.evaluate("getComputedStyle(document.querySelector('header')).background")

    @property
    def pictures(self):
        """The answers whose pictures have loaded."""
        images = "[...document.querySelectorAll('#answers img')]"
        self.page.wait_for_function(f"() => {images}.every((each) => each.naturalWidth)")
        return self.page.evaluate(f"{images}.map((each) => each.alt)")

    def shows(self, label):
        return label in self.controls

    def sees(self, *words, vibration=None):
        self._until(lambda look: all(each in look["status"] for each in words))
        if vibration:
            assert self.page.evaluate("felt.at(-1)") == VIBRATIONS[vibration]

    def has_shown(self, headline):
        """For one that may be gone again by now."""
        self.page.wait_for_function("(headline) => shown.has(headline)", arg=headline)

    def tap(self, *labels):
        """Touch the middle of each button in turn, lit or dark, and let the game answer."""
        for label in labels:
            look = self._until(lambda look, x=label: x in [b["label"] for b in look["buttons"]])
            boxes = (each["box"] for each in look["buttons"] if each["label"] == label)
            left, top, right, bottom = next(boxes)
            self.page.touchscreen.tap((left + right) / 2, (top + bottom) / 2)
            self._exchange()

    def play_by(self, way):
        self.tap("Settings")
        self.page.get_by_label(way).tap()
        self._exchange()
        self.tap("Done")

    def close(self):
        self._context.close()
        assert self._errors == []

    def _exchange(self):
        """Wait until all that was touched has arrived, and let the game take it."""
        if self._room:
            self._room.catch_up(self)

    def _until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds(look := self._look()):
            assert time.monotonic() < deadline, look
            if self._room:
                self._room.stage.app.step()  # the game's clock stands still
            self.page.wait_for_timeout(40)
        return look

    def _look(self):
        look = self.page.evaluate(LOOK)
        assert not look["isCut"], look["status"]
        for button in look["buttons"]:
            left, top, right, bottom = box = tuple(button["box"])
            assert left >= 0 and top >= 0 and right <= WIDTH and bottom <= HEIGHT, button
            assert min(right - left, bottom - top) >= THUMB, button
            if button["group"] in ("answers", "seat") or button["name"] == "Settings":
                self._boxes.setdefault((look["layout"], button["name"]), set()).add(box)
        return look


class Room:
    """The window with scripted ears, and phones switched on."""

    def __init__(self, browser):
        self._browser = browser
        self._handsets = []
        self.stage = Stage((640, 360))
        self.stage.stack.push(MenuScreen(self.stage.evening, Hooks(1)))
        self.stage.evening.phones.turn_on(PhoneArt())

    @property
    def url(self):
        return self.stage.evening.phones.url

    def lobby(self, game):
        """Return the lobby, which lies under the screen with the code."""
        lobby = LobbyScreen(self.stage.evening, game, Hooks(1))
        self.stage.stack.push(lobby)
        self.stage.click("Use phones")
        return lobby

    def start(self):
        self.stage.click("Done")
        self.stage.deal_without_warm_up()
        return self.stage.app.screen.match

    def sit_down(self, game, party, **changes):
        """`changes` are fields of a seat, by its name."""
        for seat in party.seats:
            party.roster.change(seat.id, **changes.get(seat.name, {}))
        return sit_down(self.stage, game, party)

    def back_to_the_menu(self):
        while len(self.stage.stack) > 1:
            self.stage.stack.close()
        self.stage.frame()

    def phone(self, *taps, script=""):
        handset = Handset(self._browser, self, script)
        self._handsets.append(handset)
        self.stage.frame()
        handset.page.goto(self.url)
        handset.page.locator("#join").wait_for()
        handset.tap(*taps)
        return handset

    def client(self):
        return Client(self.url)

    def next_card(self, match):
        next_card(self.stage, match)
        self.catch_up(*self._handsets)

    def until_decided(self, match):
        self.stage.wait_until(lambda: match.verdict)
        self.wait(0.2)

    def wait(self, seconds):
        self.stage.wait(seconds)
        self.catch_up(*self._handsets)

    def catch_up(self, *handsets):
        """Each page makes a whole exchange, from which it learns the game's time."""
        for page in (handset.page for handset in handsets):
            with page.expect_request("**/sync") as request:
                pass
            request.value.response()
        self.stage.frame()

    def close(self):
        for handset in self._handsets:
            handset.close()
        self.stage.close()


def _overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
