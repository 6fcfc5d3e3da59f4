"""Lists microphones, and finds the one that someone means."""

import functools
import threading
from collections.abc import Sequence

from voicegame.audio.capture.backend import Backend, Device, DeviceError
from voicegame.audio.capture.portaudio import PortAudio
from voicegame.audio.capture.sdl import Sdl
from voicegame.errors import UserError

_starting = threading.Lock()


@functools.cache
def _start_backend() -> Backend:
    try:
        return PortAudio()
    except Exception:  # OSError without the library; sounddevice's own error if it cannot start
        try:
            return Sdl()
        except (OSError, AttributeError) as error:
            raise DeviceError(f"neither PortAudio nor SDL can be loaded: {error}") from None


def system_backend() -> Backend:
    """PortAudio, else SDL. Raises `DeviceError`."""
    with _starting:
        return _start_backend()


def list_microphones() -> list[Device]:
    """While a microphone is open, PortAudio does not notice new ones: see `Microphone.switch`."""
    try:
        return system_backend().devices()
    except DeviceError:
        return []


def choose(devices: Sequence[Device], wanted: str) -> Device:
    """The device with this name, number or part of a name. Raises `UserError`."""
    text = wanted.strip().casefold()
    matches = [device for device in devices if device.name.casefold() == text]
    if not matches and text.isdecimal():
        matches = [device for device in devices if str(device.number) == text.lstrip("0")]
    # One digit is always a number; "920" may be part of "C920".
    if not matches and not (text.isdecimal() and len(text) == 1):
        matches = [device for device in devices if text in device.name.casefold()]
    if len(matches) == 1:
        return matches[0]
    if not devices:
        raise UserError(f"There is no microphone {wanted!r}, nor any other. Plug one in.")
    choices = "; ".join(f"{device.number}: {device.name}" for device in matches or devices)
    problem = "Several microphones match" if matches else "No microphone matches"
    raise UserError(f"{problem} {wanted!r}. Give --device one of these numbers. {choices}")
