"""The window's loop: it hands the top screen input and what was heard, and draws it."""

import time
from collections.abc import Callable

import pygame

from voicegame.session.evening import Evening
from voicegame.session.phones.link import PhoneLink
from voicegame.ui.drawing.canvas import Stamp
from voicegame.ui.drawing.motion import Motion
from voicegame.ui.input.controls import Controls, Move, Press
from voicegame.ui.input.focus import Action
from voicegame.ui.messages import Messages
from voicegame.ui.screen import Screen, Stack
from voicegame.ui.widgets import Ui
from voicegame.ui.window import Window

FRAME = 1 / 60
DOZING_FRAME = 1 / 15
SHORTEST_WAIT = 0.001
AWAKE_SECONDS = 0.3  # after the last frame that changed
LOCKSTEP_FRAME = 0.1  # a file is heard faster than it could be watched
DROP_ELSEWHERE = "To use a deck of your own, drop it on the menu or the players' screen."


class App:
    def __init__(self, window: Window, evening: Evening) -> None:
        self.window, self.evening, self.ears = window, evening, evening.ears
        self.stack = Stack()
        self.phones = PhoneLink(evening)
        self.last_frame: Ui | None = None
        self.on_first_frame: Callable[[], object] | None = None
        self._controls = Controls()
        self._messages = Messages(evening)
        self._listener: Screen | None = None
        self._scene: tuple[object, ...] | None = None  # as last drawn; None after any news
        self._changed_at = self._due = self._still_until = 0.0

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    def run(self) -> None:
        try:
            while self.stack and not self.ears.ended:
                self.step(thrifty=True)
                if self.stack and not self.ears.lockstep:
                    self.rest()
        finally:
            self.close()

    def step(self, thrifty: bool = False) -> None:
        """One frame: input, what was heard, the passing of time, and the picture.

        If `thrifty`, a screen that stands still has only its live parts drawn in most frames.
        """
        self._take_input()
        while self.evening.jobs.finished and self.stack:
            self.evening.jobs.finished.popleft()()
        tables = [screen.table for screen in reversed(self.stack)]
        self.phones.update(next(filter(None, tables), None), may_chirp=any(tables[:1]))
        self._listen()
        if self.stack and not self.ears.lockstep:
            self.screen.update()
        if self.stack:
            self._show(thrifty and not self.ears.lockstep)

    def rest(self) -> None:
        """Wait for the next frame. Input is taken as it comes, to stamp it finer than a frame."""
        if not self.screen.urgent and time.perf_counter() > self._changed_at + AWAKE_SECONDS:
            time.sleep(DOZING_FRAME)  # with a gamepad, SDL waits for an event by polling
        self._due = max(self._due + FRAME, time.perf_counter())
        while self.stack and (left := self._due - time.perf_counter()) > SHORTEST_WAIT:
            self.window.wait_for_event(left)
            self._take_input()

    def close(self) -> None:
        self.stack.quit()
        self.window.close()
        self.evening.close()

    def _show(self, thrifty: bool) -> None:
        last, scene = self.last_frame, (self.screen, self.screen.phase, self.screen.urgent)
        if thrifty and last and scene == self._scene and time.perf_counter() < self._still_until:
            self._present(last.canvas.refreshed())
            return
        canvas = self._draw().canvas
        is_still = last and scene == self._scene and canvas.fixed == last.canvas.fixed
        self._scene = scene
        self._still_until = time.perf_counter() + DOZING_FRAME if is_still else 0.0
        self._present(canvas.stamps)
        self.screen.presented(self.ears.now())
        if self.on_first_frame:
            self.on_first_frame()
            self.on_first_frame = None

    def _present(self, stamps: list[Stamp]) -> None:
        if self.window.present(stamps):
            self._changed_at = time.perf_counter()

    def _take_input(self) -> None:
        for event in pygame.event.get():
            self._scene = None
            self._handle(event)

    def _listen(self) -> None:
        stop = time.perf_counter() + LOCKSTEP_FRAME
        self._set_task()
        for heard in self.ears.poll():
            if heard.calls or heard.shouts or heard.began:
                self._scene = None
            if self.stack:
                self.screen.hear(self.phones.hold(heard))
            if self.ears.lockstep and self.stack:
                self.screen.update()
                self._set_task()
            if not self.stack or (self.ears.lockstep and time.perf_counter() > stop):
                return

    def _set_task(self) -> None:
        if self.stack:
            if self._listener is not self.screen:  # the last one may have calibrated the room
                self._listener, self.evening.listening = self.screen, None
            self.evening.listen_for(self.screen.vocabulary, self.screen.channel_players)

    def _draw(self) -> Ui:
        screen, settings = self.screen, self.evening.settings
        self.window.set_fullscreen(settings.fullscreen)
        self._controls.set_typing(screen.takes_text)
        for _ in range(2):  # again if the focus has just found its place
            motion = Motion(self.ears.now(), settings.reduce_motion)
            ui = Ui(self.window.canvas(), screen.focus, motion)
            screen.focus.begin_frame()
            screen.draw(ui)
            if not screen.focus.end_frame():
                break
        self._messages.draw(ui)
        self.last_frame = ui
        return ui

    def _handle(self, event: pygame.Event) -> None:
        if not self.stack:
            return
        if press := self._controls.translate(event, self.ears.now()):
            self._press(press)
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.stack.quit()
        elif event.type == pygame.MOUSEMOTION:
            self.screen.focus.point_at(self.window.on_stage(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spot = self.screen.focus.point_at(self.window.on_stage(event.pos))
            self._act(spot.action if spot else None)
        elif event.type == pygame.TEXTINPUT:
            self.screen.typed(event.text)
        elif event.type == pygame.DROPFILE and not self.screen.dropped(event.file):
            self.evening.tell(DROP_ELSEWHERE)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.window.invalidate()

    def _press(self, press: Press) -> None:
        if press.button == "f11" and not press.repeat:
            self.evening.change_settings(fullscreen=not self.evening.settings.fullscreen)
        elif self.screen.press(press):
            self._refresh_spots()
        elif action := self.screen.focus.press(press):
            self._act(action)
        elif press.move is Move.BACK and not press.repeat:
            self._act(self.screen.back)

    def _act(self, action: Action | None) -> None:
        if action:
            if not self.screen.urgent:  # a click must not land on top of a shout
                self.evening.sounds.play("click")
            action()
            self._refresh_spots()

    def _refresh_spots(self) -> None:
        """A second press before the next frame must not reach a button that has just gone."""
        if self.stack:
            self._draw()
