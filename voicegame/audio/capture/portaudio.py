"""Capture through sounddevice and PortAudio."""

import atexit
import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from voicegame.audio.blocks import Samples
from voicegame.audio.capture import backend, sound_server, windows
from voicegame.audio.capture.backend import CHUNK_SECONDS, Deliver, Device, DeviceError
from voicegame.audio.hush import hushed

# ALSA's filters, which PortAudio lists as microphones.
FILTERS = ("lavrate", "samplerate", "speex", "speexrate", "upmix", "vdownmix", "oss")
BUFFER = 2 * CHUNK_SECONDS  # "low" can be too short for a callback that needs the GIL


class PortAudio:
    """Raises `OSError` if the system has no PortAudio. Make only one."""

    def __init__(self) -> None:
        import sounddevice

        windows.allow_any_thread()
        self.library = sounddevice
        self.name = str(sounddevice.get_portaudio_version()[1]).split(",")[0]
        self.streams: set[_Stream] = set()
        self._lock = threading.RLock()
        self._fresh = True
        self._exiting = self._failing = False
        atexit.register(self._shut_down)  # runs before sounddevice's own handler

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """PortAudio is not thread-safe, so every call into it takes a turn."""
        with self._lock:
            if self._exiting:
                raise DeviceError("the program is ending")
            try:
                yield
            except (self.library.PortAudioError, ValueError) as error:
                raise DeviceError(str(error.args[0]).split(": ", 1)[-1]) from None

    def devices(self) -> list[Device]:
        library = self.library
        with self.turn():
            # PortAudio lists devices only when it starts, and a restart would kill open streams.
            if not self.streams and not self._fresh:
                if library._initialized:
                    library._terminate()
                library._initialize()
            self._fresh = False
            everything = list(library.query_devices())
            if sys.platform == "win32":
                return windows.microphones(everything, library.query_hostapis())
            default = int(library.default.device[0])
        inputs = [
            (index, info)
            for index, info in enumerate(everything)
            if info["max_input_channels"] > 0 and (index == default or info["name"] not in FILTERS)
        ]
        names = backend.lasting_names(info["name"] for _, info in inputs)
        behind = sound_server.default_channels() if sys.platform == "linux" and inputs else 2
        return [
            Device(
                number,
                name,
                channels=int(info["max_input_channels"]),
                is_default=index == default,
                rate=round(info["default_samplerate"]),
                index=index,
                virtual=sys.platform == "linux" and "(hw:" not in info["name"],
                real_channels=behind,
            )
            for number, (name, (index, info)) in enumerate(zip(names, inputs, strict=True), 1)
        ]

    def open(self, device: Device, rate: int, channels: int, deliver: Deliver) -> "_Stream":
        def copy(samples: Samples, frames: int, times: object, status: Any) -> None:
            deliver(samples.copy(), bool(status.input_overflow))

        # ALSA prints four lines for each failure, and a lost device is retried every second.
        hush = self._failing and sys.platform == "linux"
        buffer = windows.MME_BUFFER if device.interface == windows.MME else BUFFER
        raw = windows.raw_capture(self.library) if device.interface == windows.WASAPI else None
        with self.turn(), hushed() if hush else contextlib.nullcontext():
            self._failing = True
            opened = self.library.InputStream(
                device=device.index,
                samplerate=rate,
                channels=channels,
                dtype="float32",
                blocksize=round(rate * CHUNK_SECONDS),
                latency=buffer,
                extra_settings=raw,
                callback=copy,
            )
            self._failing = False
            stream = _Stream(self, opened, buffer)
            self.streams.add(stream)
        return stream

    def _shut_down(self) -> None:
        if not self._lock.acquire(timeout=2):
            # A driver hangs on a lost device, and would hang the exit too.
            atexit.unregister(self.library._exit_handler)
            return
        for stream in list(self.streams):
            stream.close()
        self._exiting = True
        self._lock.release()


class _Stream:
    def __init__(self, owner: PortAudio, opened: Any, buffer: float) -> None:
        self._owner, self._opened = owner, opened
        # Only what exceeds the buffer is delay: a chunk is handed over as soon as it is full.
        self.latency = max(0.0, float(opened.latency) - buffer)

    @property
    def alive(self) -> bool:
        with contextlib.suppress(DeviceError), self._owner.turn():
            return bool(self._opened.active)
        return False

    def start(self) -> None:
        with self._owner.turn():
            self._opened.start()

    def close(self) -> None:
        with contextlib.suppress(DeviceError), self._owner.turn():
            self._owner.streams.discard(self)
            self._opened.close(ignore_errors=True)
