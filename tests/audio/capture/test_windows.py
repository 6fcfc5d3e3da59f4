"""Windows' list of microphones, on a stand-in for PortAudio. tests/systems has the real one."""

import sys
from types import SimpleNamespace

import pytest

from voicegame.audio.calibration.report import Calibration
from voicegame.audio.capture import portaudio, windows
from voicegame.audio.capture.devices import choose
from voicegame.storage.calibrations import load_calibration, save_calibration

ARRAY = "Microphone Array (Realtek(R) Audio)"
USB = "Microphone ({}USB PnP Sound Device 7.1)"


def listing(*names, wasapi=True):
    """MME begins with its alias for the default, and the first microphone is that default."""
    mme = ["Microsoft Soundmapper - Input", *(name[:31] for name in names)]
    by_interface = {windows.MME: mme, "Windows DirectSound": names, windows.WASAPI: names * wasapi}
    infos, interfaces = [], []
    for n, (interface, own) in enumerate(by_interface.items()):
        interfaces.append({"name": interface, "default_input_device": len(infos) + (n == 0)})
        for name, channels in (*((name, 2) for name in own), ("Speakers", 0)):
            rest = {"max_input_channels": channels, "default_samplerate": 48_000.0}
            infos.append({"name": name, "hostapi": n, **rest})
    return infos, interfaces


def test_each_microphone_is_listed_once_by_its_whole_name_with_mme_behind_it():
    devices = windows.microphones(*listing(ARRAY, USB.format("2- ")))
    assert [(d.number, d.name, d.is_default, d.interface) for d in devices] == [
        (1, ARRAY, True, windows.WASAPI),
        (2, USB.format(""), False, windows.WASAPI),
    ]
    assert [(d.fallback.interface, d.fallback.index) for d in devices] == [("MME", 1), ("MME", 2)]


@pytest.mark.parametrize("wasapi", [True, False])
def test_a_name_is_the_same_in_every_socket(wasapi):
    listings = (listing(ARRAY, USB.format(mark), wasapi=wasapi) for mark in ("", "2- ", "12- "))
    assert len({windows.microphones(*each)[1].name for each in listings}) == 1


def test_microphones_whose_short_names_are_alike_never_fall_back_on_each_other():
    first, second = windows.microphones(*listing(ARRAY + " front", ARRAY + " rear"))
    assert first.fallback.is_default and second.fallback is None


def test_a_choice_and_a_calibration_stored_under_a_cut_name_still_apply():
    devices = windows.microphones(*listing(ARRAY, USB.format("")))
    cut = USB.format("")[:31]
    save_calibration(cut, calibration := Calibration(noise_db=-60, call_db=-20))
    assert choose(devices, cut) is devices[1]
    assert load_calibration(devices[1].name) == calibration and load_calibration(ARRAY) is None


def test_wasapi_is_opened_raw_and_mme_with_a_buffer_that_it_can_keep(monkeypatch):
    asked = []
    library = SimpleNamespace(
        get_portaudio_version=lambda: (0, "PortAudio"),
        InputStream=lambda **options: asked.append(options) or SimpleNamespace(latency=0.1),
        WasapiSettings=lambda: SimpleNamespace(_streaminfo=SimpleNamespace()),
        _lib=SimpleNamespace(eStreamOptionRaw=1),
    )
    monkeypatch.setitem(sys.modules, "sounddevice", library)
    monkeypatch.setattr(portaudio.atexit, "register", lambda _: None)
    (device,) = windows.microphones(*listing(ARRAY))
    for way in (device, device.fallback):
        portaudio.PortAudio().open(way, 48_000, 2, print)
    raw, filtered = asked
    assert raw["extra_settings"]._streaminfo.streamOption == 1
    assert filtered["extra_settings"] is None and filtered["latency"] >= 0.09
