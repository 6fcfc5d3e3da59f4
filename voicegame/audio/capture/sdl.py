"""Capture through the SDL that pygame brings, for a Linux without PortAudio.

SDL is called through ctypes, which releases the GIL. pygame's own `AudioDevice.close` keeps it
while it waits for the callback, which needs it, and so can deadlock.
"""

import atexit
import ctypes

import numpy as np

from voicegame.audio.capture.backend import Deliver, Device, DeviceError, lasting_names
from voicegame.audio.capture.sdl_driver import choose_sdl_driver
from voicegame.sdl import load_sdl

INIT_AUDIO = 0x10
FLOAT32 = 0x8120
STOPPED = 0
CAPTURE = 1
CHUNK_FRAMES = 1024
DEFAULT = "default"

_Callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)


class _Spec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("samples", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", _Callback),
        ("userdata", ctypes.c_void_p),
    )


class Sdl:
    """Raises `OSError` or `AttributeError` if SDL is out of reach."""

    name = "SDL (PortAudio is not installed)"

    def __init__(self) -> None:
        choose_sdl_driver()
        self._sdl = sdl = load_sdl()
        for text in (sdl.SDL_GetError, sdl.SDL_GetAudioDeviceName, sdl.SDL_GetCurrentAudioDriver):
            text.restype = ctypes.c_char_p
        sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")  # a terminal command must stay killable
        self._started = False
        self._names: list[bytes | None] = []

    def devices(self) -> list[Device]:
        sdl = self._sdl
        if not (self._started and sdl.SDL_WasInit(INIT_AUDIO)):
            self._started = sdl.SDL_InitSubSystem(INIT_AUDIO) == 0
        if not self._started or sdl.SDL_GetCurrentAudioDriver() in (b"dummy", b"disk"):
            return []
        count = sdl.SDL_GetNumAudioDevices(CAPTURE)
        found = [sdl.SDL_GetAudioDeviceName(index, CAPTURE) or b"?" for index in range(count)]
        self._names = [None, *found] if count else []
        names = lasting_names(
            name.decode(errors="replace") if name else DEFAULT for name in self._names
        )
        return [
            Device(index + 1, name, 2, is_default=not index, index=index, virtual=True)
            for index, name in enumerate(names)
        ]

    def open(self, device: Device, rate: int, channels: int, deliver: Deliver) -> "_Stream":
        return _Stream(self._sdl, self._names[device.index], rate, channels, deliver)


class _Stream:
    latency = 0.0

    def __init__(
        self, sdl: ctypes.CDLL, name: bytes | None, rate: int, channels: int, deliver: Deliver
    ) -> None:
        def copy(_: int, data: int, size: int) -> None:
            deliver(np.frombuffer(ctypes.string_at(data, size), "<f4").reshape(-1, channels), False)

        self._sdl = sdl
        self._spec = _Spec(rate, FLOAT32, channels, samples=CHUNK_FRAMES, callback=_Callback(copy))
        self._id = int(sdl.SDL_OpenAudioDevice(name, CAPTURE, ctypes.byref(self._spec), None, 0))
        if not self._id:
            raise DeviceError(sdl.SDL_GetError().decode(errors="replace"))
        atexit.register(self.close)

    @property
    def alive(self) -> bool:
        # SDL goes on delivering zeros for a device that is gone.
        return bool(self._sdl.SDL_GetAudioDeviceStatus(self._id) != STOPPED)

    def start(self) -> None:
        self._sdl.SDL_PauseAudioDevice(self._id, 0)

    def close(self) -> None:
        atexit.unregister(self.close)
        device, self._id = self._id, 0
        self._sdl.SDL_CloseAudioDevice(device)
