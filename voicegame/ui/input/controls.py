"""Keys and gamepads as one kind of press."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

import pygame

from voicegame.ui.input.keyboard import forget_layout, key_name


class Move(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)
    NEXT = "next"
    SELECT = "select"
    BACK = "back"


@dataclass(frozen=True)
class Press:
    """`button` is a key's place or name ("q", "space") or a pad's button ("pad 1 button 3").

    `move` is what it means in a menu, and `at` its time on the sample clock.
    """

    button: str
    move: Move | None
    at: float
    repeat: bool = False

    @property
    def on_pad(self) -> bool:
        return self.button.startswith("pad ")

    def is_stray(self, seats_buttons: Iterable[str]) -> bool:
        """Whether it says "back" on a pad that several players share, such as a set of buzzers."""
        pad = self.button.partition("button")[0]
        sharers = sum(button.startswith(pad) for button in seats_buttons)
        return self.on_pad and self.move is Move.BACK and sharers > 1


_KEYS = {
    "up": Move.UP,
    "down": Move.DOWN,
    "left": Move.LEFT,
    "right": Move.RIGHT,
    "tab": Move.NEXT,
    "return": Move.SELECT,
    "enter": Move.SELECT,
    "space": Move.SELECT,
    "escape": Move.BACK,
}
_PAD_BUTTONS = {0: Move.SELECT, 1: Move.BACK, 6: Move.BACK, 7: Move.BACK}
# PlayStation and Switch pads have no hat: SDL reports their cross as these buttons.
_CROSS_BUTTONS = {11: Move.UP, 12: Move.DOWN, 13: Move.LEFT, 14: Move.RIGHT}
# A set of quiz buzzers is one pad with five buttons a handset: red, yellow, green, orange, blue.
_HANDSET = (Move.SELECT, Move.DOWN, Move.RIGHT, Move.LEFT, Move.UP)
_STICK_PUSHED, _STICK_RELEASED = 0.6, 0.3


class Controls:
    """Pads are numbered as they are plugged in; a freed number is used again."""

    def __init__(self) -> None:
        pygame.joystick.init()
        pygame.key.set_repeat(400, 60)
        self._pads: dict[int, pygame.joystick.JoystickType] = {}
        self._numbers: dict[int, int] = {}
        self._pushed: set[tuple[int, int]] = set()
        self._held: set[int] = set()
        self._typing: bool | None = None
        forget_layout()

    def set_typing(self, wanted: bool) -> None:
        """While text is taken, an input method such as Pinyin keeps the letter keys to itself."""
        if wanted != self._typing:
            self._typing = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def translate(self, event: pygame.Event, at: float) -> Press | None:
        match event.type:
            case pygame.KEYDOWN:
                repeat = event.key in self._held
                self._held.add(event.key)
                name = key_name(event)
                return Press(name, _KEYS.get(name), at, repeat) if name else None
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.KEYMAPCHANGED:
                forget_layout()
            case pygame.WINDOWFOCUSLOST:
                self._held.clear()
            case pygame.JOYDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                self._numbers.pop(event.instance_id, None)
            case pygame.JOYBUTTONDOWN:
                name = f"pad {self._number(event.instance_id)} button {event.button + 1}"
                return Press(name, self._meaning(event.instance_id, event.button), at)
            case pygame.JOYHATMOTION if abs(event.value[0]) != abs(event.value[1]):
                return self._direction(
                    event.instance_id, Move((event.value[0], -event.value[1])), at
                )
            case pygame.JOYAXISMOTION if event.axis < 2 and not self._is_buzzers(event.instance_id):
                return self._stick(event, at)
        return None

    def _meaning(self, instance: int, button: int) -> Move | None:
        if self._is_buzzers(instance):
            return _HANDSET[button % len(_HANDSET)]
        pad = self._pads.get(instance)
        cross = {} if pad and pad.get_numhats() else _CROSS_BUTTONS
        return cross.get(button) or _PAD_BUTTONS.get(button)

    def _is_buzzers(self, instance: int) -> bool:
        pad = self._pads.get(instance)
        return pad is not None and "buzz" in pad.get_name().lower()

    def _stick(self, event: pygame.Event, at: float) -> Press | None:
        stick = event.instance_id, event.axis
        if abs(event.value) < _STICK_RELEASED:
            self._pushed.discard(stick)
        elif abs(event.value) > _STICK_PUSHED and stick not in self._pushed:
            self._pushed.add(stick)
            way = 1 if event.value > 0 else -1
            return self._direction(stick[0], Move((0, way) if event.axis else (way, 0)), at)
        return None

    def _direction(self, instance: int, move: Move, at: float) -> Press:
        return Press(f"pad {self._number(instance)} {move.name.lower()}", move, at)

    def _number(self, instance: int) -> int:
        free = min(set(range(1, len(self._numbers) + 2)) - set(self._numbers.values()))
        return self._numbers.setdefault(instance, free)

    def _plug_in(self, index: int) -> None:
        try:
            pad = pygame.joystick.Joystick(index)
        except pygame.error:  # unplugged again already
            return
        self._pads[pad.get_instance_id()] = pad
        self._number(pad.get_instance_id())
