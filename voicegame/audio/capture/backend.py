"""What the microphone needs from PortAudio or SDL."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from voicegame.audio.blocks import Samples

CHUNK_SECONDS = 0.02

# Runs on the driver's thread with frames by channels, and whether samples were lost before them.
Deliver = Callable[[Samples, bool], None]


class DeviceError(Exception):
    """A device cannot be opened. The message is the driver's."""


@dataclass(frozen=True)
class Device:
    """`number` is for people and counts from 1. It and the driver's `index` change on replugging.

    A `virtual` device converts to whatever is asked of it, so its `channels` mean nothing:
    it is asked for `real_channels`.
    `interface` is named where a system has several, and `fallback` is this device under another.
    """

    number: int
    name: str
    channels: int
    is_default: bool
    rate: int = 48_000
    index: int = 0
    virtual: bool = False
    real_channels: int = 2
    interface: str = ""
    fallback: "Device | None" = None

    @property
    def choice(self) -> str | None:
        """What the settings hold for it: None follows the system's default."""
        return None if self.is_default else self.name


class Stream(Protocol):
    @property
    def latency(self) -> float: ...

    @property
    def alive(self) -> bool: ...

    def start(self) -> None: ...

    def close(self) -> None: ...


class Backend(Protocol):
    name: str

    def devices(self) -> list[Device]:
        """Look afresh, where the driver can."""

    def open(self, device: Device, rate: int, channels: int, deliver: Deliver) -> Stream:
        """Raises `DeviceError`, as does `start`."""


def lasting_names(names: Iterable[str], longest: int | None = None) -> list[str]:
    """Drop what changes with the USB socket, and tell twins apart."""
    seen: Counter[str] = Counter()
    lasting = []
    for name in names:
        name = re.sub(r" \(hw:\d+,\d+\)$", "", name)  # ALSA's card number
        name = " ".join(re.sub(r"\(\d+- ", "(", name).split())  # "Microphone (2- USB Audio)"
        name = name[:longest].rstrip()
        seen[name] += 1
        lasting.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return lasting
