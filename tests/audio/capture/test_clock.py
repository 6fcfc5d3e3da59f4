"""The time line, with arrival times that the tests make up."""

import numpy as np
import pytest

from voicegame.audio.blocks import BLOCK_FRAMES, RATE
from voicegame.audio.capture.assembly import Assembler
from voicegame.audio.capture.clock import Chunk, Placer, SampleClock
from voicegame.audio.capture.resampling import Resampler

START = 1000.0
CHUNK = 0.02


def place(arrivals, flagged=(), latency=0.0):
    """`arrivals` maps a chunk's true number to its arrival. Returns the errors and the clock."""
    clock = SampleClock(START)
    placer = Placer(clock, 48_000)
    placer.latency = latency
    errors = []
    for number, arrival in arrivals.items():
        for chunk in placer.place(np.full((960, 1), number), START + arrival, number in flagged):
            errors.append(chunk.start - chunk.samples[0, 0] * CHUNK)
    return np.array(errors), clock


def on_time(numbers):
    return {number: (number + 1) * CHUNK for number in numbers}


@pytest.mark.parametrize("seed", range(10))
def test_a_slow_machine_neither_shifts_nor_reorders(seed):
    random = np.random.default_rng(seed)
    arrivals, free_at = {}, 0.0
    for number, due in on_time(range(1500)).items():
        held_up = random.uniform(0.05, 1.2) if 0 < number < 1300 and random.random() < 0.01 else 0
        arrivals[number] = free_at = max(due, free_at + random.uniform(0, 0.006)) + held_up
    errors, clock = place(arrivals)
    assert len(errors) == 1500 and np.abs(errors).max() < 1e-6
    assert clock.time_at(START + 30) == pytest.approx(30, abs=0.002)


@pytest.mark.parametrize(("lost", "flagged"), [(1, True), (25, True), (4, False), (500, False)])
def test_lost_samples_leave_a_gap_of_their_own_length(lost, flagged):
    numbers = [*range(50), *range(50 + lost, 250 + lost)]
    errors, clock = place(on_time(numbers), flagged=[50 + lost] * flagged)
    assert len(errors) == 250 and np.abs(errors).max() < 1e-6
    assert clock.time_at(START + 20) == pytest.approx(20)


def test_an_overflow_keeps_the_backlog_before_the_gap():
    backlog = dict.fromkeys(range(50, 54), 1.6)
    errors, _ = place(on_time(range(50)) | backlog | on_time(range(80, 120)), flagged=[80])
    assert len(errors) == 94 and np.abs(errors).max() < 1e-6


def test_a_device_that_delivers_in_bursts_gets_no_gaps():
    errors, _ = place({number: (number // 8 + 1) * 8 * CHUNK for number in range(400)})
    assert len(errors) == 400 and np.ptp(errors) < 1e-6


@pytest.mark.parametrize("drift", [0.9995, 1.0005])
def test_keys_stay_with_the_sound_when_the_device_clock_drifts(drift):
    errors, clock = place({n: due * drift for n, due in on_time(range(30_000)).items()})
    assert np.ptp(errors) < 1e-6
    assert clock.time_at(START + 600 * drift) == pytest.approx(600, abs=0.002)


@pytest.mark.parametrize(("reported", "used"), [(0.03, 0.03), (-1, 0), (9000, 0.25)])
def test_latency_is_taken_off_within_reason(reported, used):
    errors, clock = place(on_time(range(50)), latency=reported)
    assert errors == pytest.approx(-used) and clock.time_at(START + 1) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(5))
def test_blocks_never_go_back_whatever_devices_do(seed):
    random = np.random.default_rng(seed)
    assembler, blocks, now = Assembler(), [], 0.0
    for _ in range(60):
        rate, channels = int(random.choice([8000, 16_000, 44_100])), int(random.integers(1, 4))
        now += random.uniform(-0.1, 0.2)
        for _ in range(random.integers(8)):
            chunk = Chunk(now, rate, np.ones((random.integers(1, 1500), channels), np.float32))
            assembler.add(chunk)
            blocks += iter(assembler.take, None)
            now = chunk.end
        while random.random() < 0.8 and (block := assembler.silence(now + 0.1, 1)):
            blocks.append(block)
    assert np.diff([block.first for block in blocks]).min() == BLOCK_FRAMES
    assert {len(block.samples) for block in blocks} == {BLOCK_FRAMES}


def test_a_night_asleep_is_a_jump_and_not_hours_of_silence():
    assembler = Assembler()
    assert assembler.silence(8 * 3600, 1).end == 8 * 3600
    assert assembler.silence(8 * 3600, 1) is None


def resampled_tone(hertz, rate):
    tone = np.sin(2 * np.pi * hertz * np.arange(rate) / rate).astype(np.float32)[:, None]
    resample = Resampler(rate, 1)
    cuts = np.sort(np.random.default_rng(rate).integers(0, rate, 90))
    return np.concatenate([resample(chunk) for chunk in np.split(tone, cuts)])[:, 0]


@pytest.mark.parametrize("rate", [8000, 11_025, 16_000, 44_100, 48_000, 96_000, 192_000])
def test_resampling_keeps_time_and_holds_back_under_three_milliseconds(rate):
    tone = resampled_tone(3000, rate)
    assert 0 <= RATE - len(tone) < 0.003 * RATE
    exact = np.sin(2 * np.pi * 3000 * np.arange(len(tone)) / RATE)
    assert np.abs(tone - exact)[100:].max() < 0.002


def test_resampling_folds_no_high_sound_into_speech():
    assert np.abs(resampled_tone(8600, 48_000)[100:]).max() < 0.001
