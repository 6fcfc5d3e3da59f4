"""Hardware faults, on a driver that has them to order."""

import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.virtual_driver import BUILT_IN, USB, VirtualDriver, hiss, zeros
from voicegame.audio.blocks import BLOCK_FRAMES
from voicegame.audio.capture import health
from voicegame.audio.capture import microphone as module
from voicegame.audio.capture.backend import DeviceError, lasting_names
from voicegame.audio.capture.devices import choose
from voicegame.audio.capture.health import Health
from voicegame.audio.capture.microphone import Microphone
from voicegame.audio.remedies import BY_PLATFORM
from voicegame.errors import UserError


@pytest.fixture
def opened(monkeypatch):
    """Opens microphones whose patience is short, to keep the tests so."""
    for name, seconds in {"TICK": 0.02, "RETRY": 0.05, "STALL": 0.5}.items():
        monkeypatch.setattr(module, name, seconds)
    for name in ("SILENT_FROM_START", "MUTED", "FLOOR", "COMPARE_SECONDS"):
        monkeypatch.setattr(health, name, 0.2)
    microphones = []

    def open_microphone(driver, *arguments, **options):
        microphones.append(Microphone(*arguments, backend=driver, **options))
        microphones[-1].wait_until_open(10)
        return microphones[-1]

    yield open_microphone
    for microphone in microphones:
        microphone.close()


def read_until(source, done):
    """Returns the blocks read on the way. `done` is given them."""
    blocks, deadline = [], time.monotonic() + 20
    while not done(blocks):
        assert time.monotonic() < deadline, source.trouble
        if block := source.read(0.02):
            blocks.append(block)
    return blocks


def sound_arrives(blocks):
    return sum(block.samples.any() for block in blocks) >= 15


def assert_on_the_clock(source, blocks):
    assert np.diff([block.first for block in blocks]).min() >= BLOCK_FRAMES
    now = source.time_at(time.perf_counter())
    last = read_until(source, lambda later: later and later[-1].end >= now)[-1]
    assert last.end <= source.time_at(time.perf_counter()) + 0.02


def test_sound_flows_at_the_devices_own_rate(opened):
    microphone = opened(VirtualDriver(USB, BUILT_IN))
    assert_on_the_clock(microphone, read_until(microphone, sound_arrives))
    assert (microphone.name, microphone.rate, microphone.trouble) == (BUILT_IN.name, 44_100, None)
    assert microphone.level == pytest.approx(1 / 3, abs=0.03)


def test_a_device_that_refuses_a_rate_is_asked_for_another(opened):
    microphone = opened(VirtualDriver(BUILT_IN, rates=[48_000]))
    read_until(microphone, sound_arrives)
    assert microphone.rate == 48_000


def test_a_device_that_refuses_everything_is_explained(opened):
    trouble = opened(VirtualDriver(BUILT_IN, rates=[])).trouble
    assert "Invalid sample rate" in trouble and "close other programs" in trouble


def test_without_a_microphone_the_clock_runs_and_nothing_pauses(opened):
    driver = VirtualDriver()
    microphone = opened(driver)
    assert_on_the_clock(microphone, read_until(microphone, lambda blocks: len(blocks) > 5))
    assert "Plug one in" in microphone.trouble and not microphone.interrupted
    driver.plugged.append(USB)
    read_until(microphone, lambda blocks: sound_arrives(blocks) and not microphone.trouble)


def test_an_unplugged_device_is_found_again_by_name_under_a_new_number(opened):
    driver = VirtualDriver(BUILT_IN, USB)
    microphone = opened(driver, "2")
    blocks = read_until(microphone, sound_arrives)
    driver.plugged = [BUILT_IN, replace(USB, name="Webcam")]
    blocks += read_until(microphone, lambda _: microphone.interrupted)
    blocks += read_until(microphone, lambda later: later and not later[-1].samples.any())
    driver.plugged.append(replace(USB, number=3, index=7))
    blocks += read_until(microphone, lambda later: sound_arrives(later) and not microphone.trouble)
    assert [stream.device.index for stream in driver.streams] == [1, 7]
    assert driver.streams[0].closed.is_set() and not microphone.interrupted
    assert_on_the_clock(microphone, blocks)


@pytest.mark.parametrize(("fault", "said"), [(None, "has stopped"), (zeros, "mute")])
def test_a_stall_or_a_mute_interrupts_until_sound_returns(opened, fault, said):
    driver = VirtualDriver(BUILT_IN)
    microphone = opened(driver)
    blocks = read_until(microphone, sound_arrives)
    driver.sound = fault
    blocks += read_until(microphone, lambda _: microphone.interrupted)
    assert said in microphone.trouble and microphone.level == 0
    driver.sound = hiss
    blocks += read_until(microphone, lambda later: sound_arrives(later) and not microphone.trouble)
    assert_on_the_clock(microphone, blocks)


def test_waking_from_sleep_interrupts_and_opens_the_device_afresh(opened, monkeypatch):
    driver = VirtualDriver(BUILT_IN)
    microphone = opened(driver)
    driver.sound = None  # or the pause might be over before it is seen
    woken = SimpleNamespace(**{**vars(time), "time": lambda: time.time() + 3600})
    monkeypatch.setattr(module, "time", woken)
    read_until(microphone, lambda _: microphone.interrupted and len(driver.streams) == 2)
    assert "asleep" in microphone.trouble
    driver.sound = hiss
    read_until(microphone, lambda _: not microphone.interrupted)


@pytest.mark.parametrize("platform", BY_PLATFORM)
def test_only_zeros_point_to_the_permission_without_pausing(opened, monkeypatch, platform):
    monkeypatch.setattr("voicegame.audio.remedies.sys", SimpleNamespace(platform=platform))
    microphone = opened(VirtualDriver(BUILT_IN, sound=zeros))
    read_until(microphone, lambda _: microphone.trouble)
    assert BY_PLATFORM[platform].allow_access in microphone.trouble
    assert not microphone.interrupted


def test_sound_that_nobody_reads_is_dropped_but_the_clock_is_kept(opened, monkeypatch):
    monkeypatch.setattr(module, "QUEUE_SECONDS", 0.1)
    microphone = opened(VirtualDriver(BUILT_IN))
    time.sleep(0.6)  # as while the model loads
    blocks = read_until(microphone, sound_arrives)
    assert next(block for block in blocks if block.samples.any()).start > 0.3
    assert_on_the_clock(microphone, blocks)


@pytest.mark.parametrize(("virtual", "asked"), [(True, 2), (False, 8)])
def test_a_device_with_128_channels_is_asked_for_few(opened, virtual, asked):
    driver = VirtualDriver(replace(USB, channels=128, virtual=virtual))
    assert opened(driver).channels == asked


def test_copied_channels_are_reported_only_where_players_need_one_each(opened):
    driver = VirtualDriver(USB, sound=lambda frames, count: hiss(frames, 1).repeat(count, 1))
    microphone = opened(driver, owned=2)
    read_until(microphone, lambda _: microphone.trouble)
    assert "only one channel" in microphone.trouble and not microphone.interrupted
    microphone.keep_apart(0)
    read_until(microphone, lambda blocks: sound_arrives(blocks) and not microphone.trouble)


def test_switching_keeps_the_time_line(opened):
    microphone = opened(VirtualDriver(BUILT_IN, USB))
    blocks = read_until(microphone, sound_arrives)
    microphone.switch("karaoke")
    blocks += read_until(microphone, lambda later: sum(b.samples[:, 1:].any() for b in later) > 20)
    assert (microphone.name, microphone.channels, microphone.trouble) == (USB.name, 2, None)
    assert_on_the_clock(microphone, blocks)


def test_whatever_a_driver_throws_becomes_trouble(opened):
    driver = VirtualDriver(BUILT_IN)
    driver.open = lambda *_: 1 / 0
    assert "division by zero" in opened(driver).trouble


def ever_muted(*sound_then_zeros):
    watched, muted = Health(), []
    for n, seconds in enumerate(sound_then_zeros):
        for _ in range(round(seconds * 10)):
            watched.add((zeros if n % 2 else hiss)(32, 1), 0.1)
        muted.append(watched.muted)
    return muted[1::2]


def test_only_long_zeros_after_a_noise_floor_are_a_mute():
    assert ever_muted(5, 4, 5, 4) == [True, True]
    assert ever_muted(5, 1.5) == [False]
    assert not any(ever_muted(0.6, 0.4, 8, 60, 0.6, 60)), "a noise gate"
    assert not any(ever_muted(0, 5, *[0.5, 10] * 50)), "a virtual microphone"
    assert ever_muted(0, 5, 30, 4) == [False, True], "unmuted after the start"


@pytest.mark.parametrize("seed", range(5))
def test_talk_through_a_noise_gate_is_never_a_mute(seed):
    """The gate stays open through a sentence and for half a second after it."""
    random, watched = np.random.default_rng(seed), Health()
    for _ in range(6):
        syllables = np.abs(np.sin(np.arange(random.integers(100, 1200)) / 4))
        for loudness in (*(1 + 30 * syllables), *[1] * 25):
            watched.add(hiss(320, 1) * loudness, 0.02)
        for _ in range(200):
            watched.add(zeros(320, 1), 0.02)
            assert not watched.muted


def test_a_gate_that_passes_for_a_mute_soon_stops_doing_so():
    assert ever_muted(*[5, 4] * 8) == [True, True, *[False] * 6]


def test_a_mute_in_the_middle_of_talk_is_noticed():
    watched = Health()
    for loudness in (*[1] * 150, *(1 + 30 * np.abs(np.sin(np.arange(300) / 4))), *[0] * 160):
        watched.add(hiss(320, 1) * loudness, 0.02)
    assert watched.muted


@pytest.mark.parametrize("fault", ["refuses", "never delivers"])
def test_a_device_falls_back_on_another_interface_under_the_same_name(opened, monkeypatch, fault):
    monkeypatch.setattr(module, "FIRST_SOUND", 0.5)
    second = replace(USB, name="USB Kar", index=5, interface="second")
    driver = VirtualDriver(replace(USB, interface="first", fallback=second))
    stream = SimpleNamespace(latency=0, alive=True, start=bool, close=bool)

    def open_second_only(device, rate, channels, deliver, works=driver.open):
        if device.interface == "second":
            return works(driver.plugged[0], rate, channels, deliver)
        if fault == "refuses":
            raise DeviceError("Invalid device")
        return stream

    driver.open = open_second_only
    microphone = opened(driver)
    read_until(microphone, lambda blocks: sound_arrives(blocks) and not microphone.trouble)
    assert (microphone.name, microphone.interface) == (USB.name, "second")


def test_the_advice_for_a_mac_names_no_switch_that_the_game_is_not_offered():
    assert "Mic Mode" not in BY_PLATFORM["darwin"].voice_processing


@pytest.mark.parametrize("wanted", ["2", " karaoke", "USB KARAOKE C920", "920"])
def test_a_device_is_chosen_by_number_or_part_of_its_name(wanted):
    assert choose([BUILT_IN, USB], wanted) is USB


@pytest.mark.parametrize(
    ("wanted", "said"), [("9", "No micro"), ("tuba", "No micro"), ("b", "Several")]
)
def test_an_unclear_device_is_refused_with_the_list(wanted, said):
    with pytest.raises(UserError, match=f"{said}.*2: USB Karaoke"):
        Microphone(wanted, backend=VirtualDriver(BUILT_IN, USB))


def test_names_outlast_the_usb_socket_and_twins_differ():
    names = ["Yeti: USB Audio (hw:2,0)", "Microphone (3- Yeti)", "Microphone (Yeti)"]
    assert lasting_names(names) == ["Yeti: USB Audio", "Microphone (Yeti)", "Microphone (Yeti) #2"]
