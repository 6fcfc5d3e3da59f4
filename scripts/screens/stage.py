"""The real window with a clock, a listener and a pair of hands that follow a script."""

from collections.abc import Callable, Iterator
from itertools import count

import pygame

from voicegame.hearing.calls import Call, Heard, Shout
from voicegame.hearing.speakers.table import NO_GUESSES, Guesses
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.phones.addresses import Place
from voicegame.session.ears import Ears, VoiceSamples
from voicegame.session.evening import Evening
from voicegame.storage import background
from voicegame.storage.settings import Settings
from voicegame.ui.app import App
from voicegame.ui.screens.lobby.warm_up import WarmUpScreen
from voicegame.ui.sound.sounds import Sounds
from voicegame.ui.window import Window

TICK = 0.1
WORD_SECONDS = 0.4
LONGEST_WAIT = 120.0


class NoSound:
    channels = 1

    def read(self, timeout: float) -> None:
        return None

    def close(self) -> None:
        """There is nothing to release."""


class ScriptedEars(Ears):
    """Hears only what is put in `calls` and `shouts`, and time passes only when it is told to."""

    def __init__(self) -> None:
        super().__init__(NoSound(), None)
        self.time = 0.0
        self.calls: list[Call] = []
        self.shouts: list[Shout] = []
        self.taught: VoiceSamples = {}
        self.problem: str | None = None
        self.unplugged = False

    @property
    def trouble(self) -> str | None:
        return self.problem

    @property
    def interrupted(self) -> bool:
        return self.unplugged

    @property
    def can_hear(self) -> bool:
        return self.problem is None and self.download is None

    @property
    def level(self) -> float:
        return 0.4 * self.can_hear

    def now(self) -> float:
        return self.time

    def teach(self, samples: VoiceSamples, guesses: Guesses = NO_GUESSES) -> None:
        self.taught = samples

    def poll(self) -> Iterator[Heard]:
        calls = tuple(call for call in self.calls if call.end <= self.time)
        shouts = tuple(shout for shout in self.shouts if shout.end <= self.time)
        self.calls = [call for call in self.calls if call not in calls]
        self.shouts = [shout for shout in self.shouts if shout not in shouts]
        settled = min([self.time, *(call.start for call in self.calls)])
        yield Heard(self.time, settled, calls, shouts)


class Stage:
    def __init__(self, size: tuple[int, int] = (1280, 720), ears: Ears | None = None) -> None:
        self.ears = ScriptedEars()
        settings = Settings(microphone_check_offered=True)
        self.evening = Evening(ears or self.ears, settings, Sounds())
        self.evening.phones.place = Place("127.0.0.1", 0)
        self.app = App(Window(size), self.evening)
        self.stack = self.app.stack
        self._ids = count(1)
        pygame.event.clear()

    @property
    def texts(self) -> list[str]:
        """Each line of text on the screen."""
        return [text for text, _ in self.app.last_frame.canvas.texts] if self.app.last_frame else []

    def shows(self, words: str) -> bool:
        return words in " ".join(self.texts)

    def frame(self) -> None:
        """Finish the work in the background, and draw."""
        for _ in range(2):
            self.evening.jobs.submit(background.flush).result()
            self.app.step()

    def wait(self, seconds: float) -> None:
        for _ in range(max(1, round(seconds / TICK))):
            self.ears.time += TICK
            self.app.step()

    def wait_until(self, happened: Callable[[], object]) -> None:
        deadline = self.ears.time + LONGEST_WAIT
        while not happened():
            if self.ears.time > deadline:
                raise TimeoutError(f"Still waiting, with this on the screen: {self.texts}")
            self.wait(TICK)

    def call(
        self, word: str, player: str | None = None, after: float = 0.05, **more: float
    ) -> None:
        """Someone begins a word `after` seconds from now. `more` are the players' chances."""
        start = self.ears.time + after
        end, number = start + WORD_SECONDS, next(self._ids)
        voice = Voiceprint(f"voice {number}".encode())
        self.ears.calls.append(Call(number, word, start, end, end, 1, player, 1, more, voice))

    def say(self, word: str, player: str | None = None) -> None:
        self.call(word, player)
        self.wait(WORD_SECONDS + 2 * TICK)

    def shout(self, loudness: float, channel: int = 0) -> None:
        """A burst of voice in which no word is made out."""
        start = self.ears.time + 0.2
        voice = Voiceprint(f"voice {next(self._ids)}".encode())
        self.ears.shouts.append(Shout(start, start + WORD_SECONDS, loudness, False, voice, channel))
        self.wait(1)

    def key(self, *names: str) -> None:
        for name in names:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(name)))
            self.frame()

    def type(self, text: str) -> None:
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))
        self.frame()

    def pad(self, button: int, pad: int = 0) -> None:
        pygame.event.post(pygame.Event(pygame.JOYBUTTONDOWN, instance_id=pad, button=button))
        self.frame()

    def click(self, name: str) -> None:
        """Click the spot with this name, which for a button is its label."""
        self.frame()
        spots = {spot.name: spot for spot in self.app.screen.focus.spots}
        if name not in spots:
            raise LookupError(f"Nothing called {name} among {list(spots)}")
        canvas, area = self.app.window.canvas(), spots[name].area
        left, top = canvas.to_logical((0, 0))
        position = (area.centerx - left) * canvas.scale, (area.centery - top) * canvas.scale
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1))
        self.frame()

    def deal_without_warm_up(self) -> None:
        """From the lobby."""
        self.click("Play")
        if isinstance(self.app.screen, WarmUpScreen):
            self.click("Skip the warm-up")

    def close(self) -> None:
        self.app.close()
