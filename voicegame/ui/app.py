"""The window's loop, the stack of screens, and what they share."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import pygame
from pygame import FRect

from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match.words import known_part
from voicegame.session.ears import Ears, Task
from voicegame.storage import background, notices
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.settings import Settings, save_settings
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.motion import Motion
from voicegame.ui.input.controls import Controls, Move, Press
from voicegame.ui.input.focus import Action
from voicegame.ui.screen import Screen
from voicegame.ui.sound.sounds import Sounds
from voicegame.ui.widgets import Ui
from voicegame.ui.window import Window

Result = TypeVar("Result")
FRAME = 1 / 60
DOZING_FRAME = 1 / 15
AWAKE_SECONDS = 0.3  # after the last frame that changed
LOCKSTEP_FRAME = 0.1  # a file is heard faster than it could be watched
TOAST = FRect(240, 12, 800, 76)
TOAST_SECONDS = 7.0


class App:
    """With audio as its clock it is silent, and stores nothing."""

    def __init__(self, window: Window, ears: Ears, settings: Settings, sounds: Sounds) -> None:
        self.window, self.ears, self.settings, self.sounds = window, ears, settings, sounds
        self.keeps_records = self.audible = not ears.lockstep
        self.jobs = ThreadPoolExecutor(1, "jobs")
        self.stack: list[Screen] = []
        self.evening: dict[str, int] = {}  # games won since the window opened, by player
        self.last_frame: Ui | None = None
        self._controls = Controls()
        self._toasts: deque[str] = deque(maxlen=8)
        self._finished: deque[Action] = deque()
        self._toast_until: float | None = None
        self._listening: object = None
        self._changed_at = self._due = 0.0
        self._apply_settings()

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def motion(self) -> Motion:
        return Motion(self.now(), self.settings.reduce_motion)

    def now(self) -> float:
        """Seconds on the sample clock."""
        return self.ears.now()

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._uncover()

    def pop(self) -> None:
        """Close the top screen. Closing the last one ends the program."""
        self.stack.pop().leave()
        self._uncover()

    def replace(self, screen: Screen) -> None:
        self.stack.pop().leave()
        self.push(screen)

    def quit(self) -> None:
        while self.stack:
            self.stack.pop().leave()

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._apply_settings()
        if self.keeps_records:
            background.later(partial(save_settings, self.settings))

    def toast(self, message: str) -> None:
        """Show a message over any screen for a few seconds."""
        if message not in self._toasts:
            self._toasts.append(message)

    def in_background(
        self, job: Callable[[], Result], then: Callable[[Future[Result]], object]
    ) -> None:
        """Run `job` off the main thread, and `then` on it, with the finished job."""
        future = self.jobs.submit(job)
        future.add_done_callback(lambda _: self._finished.append(partial(then, future)))

    def run(self) -> None:
        try:
            while self.stack and not self.ears.ended:
                self.step()
                if self.stack and not self.ears.lockstep:
                    self.rest()
        finally:
            self.close()

    def step(self) -> None:
        """One frame: input, what was heard, the passing of time, and the picture."""
        for event in pygame.event.get():
            self._handle(event)
        while self._finished and self.stack:
            self._finished.popleft()()
        self._listen()
        if self.stack and not self.ears.lockstep:
            self.screen.update()
        if self.stack:
            if self.window.present(self._draw().canvas.stamps):
                self._changed_at = time.perf_counter()
            self.screen.presented(self.now())

    def rest(self) -> None:
        """Wait for the next frame. Input is taken as it comes, to stamp it finer than a frame."""
        if not self.screen.urgent and time.perf_counter() > self._changed_at + AWAKE_SECONDS:
            time.sleep(DOZING_FRAME)  # waiting for an event would wake a thousand times a second
        self._due = max(self._due + FRAME, time.perf_counter())
        while self.stack and (left := int(1000 * (self._due - time.perf_counter()))) > 0:
            event = pygame.event.wait(left)
            if event.type != pygame.NOEVENT:
                self._handle(event)

    def close(self) -> None:
        self.quit()
        self.sounds.stop()
        self.window.close()
        self.ears.close()
        self.jobs.shutdown()
        background.flush()

    def _uncover(self) -> None:
        self._listening = None
        if self.stack:
            self.screen.enter()

    def _listen(self) -> None:
        stop = time.perf_counter() + LOCKSTEP_FRAME
        self._set_task()
        for heard in self.ears.poll():
            if self.stack:
                self.screen.hear(heard)
            if self.ears.lockstep and self.stack:
                self.screen.update()
                self._set_task()
            if not self.stack or (self.ears.lockstep and time.perf_counter() > stop):
                return

    def _set_task(self) -> None:
        if not self.stack:
            return
        vocabulary, channels = self.screen.vocabulary, self.screen.channel_players
        wanted = vocabulary, channels, self.ears.model, self.ears.device
        if wanted != self._listening:
            self._listening = wanted
            self.ears.task = self._task(vocabulary, channels) if vocabulary else None

    def _task(self, vocabulary: Vocabulary, channels: tuple[str | None, ...]) -> Task | None:
        if self.ears.model is None:
            return None
        task = Task(known_part(vocabulary, self.ears.model.knows), channels)
        if self.ears.device and (room := load_calibration(self.ears.device)):
            task = replace(task, noise_db=room.noise_db, call_db=room.call_db)
            self.sounds.delay = room.round_trip or 0.0
        return task if task.vocabulary.words else None

    def _draw(self) -> Ui:
        screen = self.screen
        for _ in range(2):  # again if the focus has just found its place
            ui = Ui(self.window.canvas(), screen.focus)
            screen.focus.begin_frame()
            screen.draw(ui)
            if not screen.focus.end_frame():
                break
        self._draw_toast(ui)
        self.last_frame = ui
        return ui

    def _draw_toast(self, ui: Ui) -> None:
        for message in notices.take():
            self.toast(message)
        if self._toast_until is not None and self.now() > self._toast_until:
            self._toasts.popleft()
            self._toast_until = None
        if self._toasts:
            self._toast_until = self._toast_until or self.now() + TOAST_SECONDS
            ui.canvas.box(TOAST, theme.CREAM, shadow=True)
            ui.canvas.paragraph(self._toasts[0], TOAST.inflate(-32, -8), theme.SMALL + 2, theme.INK)

    def _handle(self, event: pygame.Event) -> None:
        if not self.stack:
            return
        if press := self._controls.translate(event, self.now()):
            self._press(press)
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.MOUSEMOTION:
            self.screen.focus.point_at(self.window.on_stage(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spot = self.screen.focus.point_at(self.window.on_stage(event.pos))
            self._act(spot.action if spot else None)
        elif event.type == pygame.TEXTINPUT:
            self.screen.typed(event.text)
        elif event.type == pygame.DROPFILE:
            self.screen.dropped(event.file)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.window.invalidate()

    def _press(self, press: Press) -> None:
        if press.button == "f11" and not press.repeat:
            self.change_settings(fullscreen=not self.settings.fullscreen)
        elif self.screen.press(press):
            self._refresh_spots()
        elif action := self.screen.focus.press(press):
            self._act(action)
        elif press.move is Move.BACK and not press.repeat:
            self._act(self.screen.back)

    def _act(self, action: Action | None) -> None:
        if action:
            if not self.screen.urgent:  # a click must not land on top of a shout
                self.sounds.play("click")
            action()
            self._refresh_spots()

    def _refresh_spots(self) -> None:
        """A second press before the next frame must not reach a button that has just gone."""
        if self.stack:
            self._draw()

    def _apply_settings(self) -> None:
        self.sounds.effects_volume = self.settings.effects_volume
        self.sounds.voice_volume = self.settings.voice_volume
        self.window.set_fullscreen(self.settings.fullscreen)
