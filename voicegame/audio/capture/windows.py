"""Windows lists each microphone once for each of its audio interfaces. This picks among them.

WASAPI has whole names, and a raw mode that goes round the system's noise filter. Where a driver
refuses that mode, PortAudio goes on without it and reports nothing, so sound is never known to be
raw. MME cuts names short and is never raw, but converts any format, so a device falls back on it.
"""

import ctypes
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from voicegame.audio.capture.backend import Device, lasting_names

WASAPI, MME = "Windows WASAPI", "MME"
MAPPER = " - Input"  # how MME's alias for the default ends, in every language
MME_NAME = 31  # characters
SOCKET_MARK = len("10- ")
MME_BUFFER = 0.09  # PortAudio's own choice: MME drops samples at 40 ms on many machines

Info = Mapping[str, Any]


def allow_any_thread() -> None:
    """WASAPI needs COM on the calling thread. This gives it to every thread that has none."""
    if sys.platform == "win32":
        ctypes.windll.ole32.CoIncrementMTAUsage(ctypes.byref(ctypes.c_void_p()))


def raw_capture(library: Any) -> Any:
    """sounddevice has PortAudio's field for this, but no argument."""
    settings = library.WasapiSettings()
    settings._streaminfo.streamOption = library._lib.eStreamOptionRaw
    return settings


def microphones(infos: Sequence[Info], interfaces: Sequence[Info]) -> list[Device]:
    """From what sounddevice's `query_devices` and `query_hostapis` give."""
    wasapi, filtered = (_inputs(name, infos, interfaces) for name in (WASAPI, MME))
    if wasapi:
        devices = [replace(device, fallback=_twin(device, filtered)) for device in wasapi]
        names = lasting_names(device.name for device in devices)
    else:
        devices = [each for each in filtered if each.is_default or not each.name.endswith(MAPPER)]
        # A socket's number pushes the end of a name out, so only what always fits is kept.
        names = lasting_names((device.name for device in devices), MME_NAME - SOCKET_MARK)
    return [
        replace(device, number=number, name=name)
        for number, (device, name) in enumerate(zip(devices, names, strict=True), 1)
    ]


def _inputs(interface: str, infos: Sequence[Info], interfaces: Sequence[Info]) -> list[Device]:
    return [
        Device(
            0,
            info["name"],
            channels=int(info["max_input_channels"]),
            is_default=index == host["default_input_device"],
            rate=round(info["default_samplerate"]),
            index=index,
            interface=interface,
        )
        for index, info in enumerate(infos)
        if (host := interfaces[info["hostapi"]])["name"] == interface and info["max_input_channels"]
    ]


def _twin(device: Device, filtered: Sequence[Device]) -> Device | None:
    """The same microphone under MME, unless its short name could be another's."""
    alike = [each for each in filtered if each.name.strip() == device.name[:MME_NAME].strip()]
    if len(alike) != 1 and device.is_default:
        alike = [each for each in filtered if each.is_default]
    return alike[0] if len(alike) == 1 else None
