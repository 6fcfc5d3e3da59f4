"""A sound driver in which a test decides what each device does. It has no timestamps at all."""

import threading
import time

import numpy as np

from voicegame.audio.capture.backend import CHUNK_SECONDS, Device, DeviceError

BUILT_IN = Device(1, "Built-in Microphone", 1, True, rate=44_100, index=0)
USB = Device(2, "USB Karaoke C920", 2, False, index=1)


def hiss(frames, channels):
    return np.random.default_rng().normal(0, 0.01, (frames, channels)).astype(np.float32)


def zeros(frames, channels):
    return np.zeros((frames, channels), np.float32)


class VirtualDriver:
    """`sound(frames, channels)` makes each chunk; set it to None for a stall."""

    name = "virtual"

    def __init__(self, *plugged, rates=None, sound=hiss):
        self.plugged, self.rates, self.sound = list(plugged), rates, sound
        self.streams = []

    def devices(self):
        return list(self.plugged)

    def open(self, device, rate, channels, deliver):
        if self.rates is not None and rate not in self.rates:
            raise DeviceError("Invalid sample rate")
        self.streams.append(_Stream(self, device, rate, channels, deliver))
        return self.streams[-1]


class _Stream:
    latency = 0.0

    def __init__(self, driver, device, rate, channels, deliver):
        self.driver, self.device, self.rate, self.channels = driver, device, rate, channels
        self.deliver = deliver
        self.closed = threading.Event()

    @property
    def alive(self):
        return self.device in self.driver.plugged

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def close(self):
        self.closed.set()

    def _run(self):
        due = time.perf_counter() + CHUNK_SECONDS
        while not self.closed.wait(max(0, due - time.perf_counter())) and self.alive:
            due += CHUNK_SECONDS
            if sound := self.driver.sound:
                self.deliver(sound(round(self.rate * CHUNK_SECONDS), self.channels), False)
