"""Imitated phones, brought onto the laptop's sample clock."""

from dataclasses import replace

import numpy as np
import pytest

from scripts.benchmarks.imitated_phone import ImitatedPhone, Network
from scripts.benchmarks.party import blocks, clip_of, gain
from scripts.benchmarks.phones import MOST_DRIFT, Room
from voicegame.audio.blocks import RATE
from voicegame.audio.calibration.echo import chirp
from voicegame.phones.directory import Directory
from voicegame.phones.feed import Feed
from voicegame.phones.messages import Join
from voicegame.phones.mixer import Column, Mixer

ROUGH = Network(delay=0.01, jitter=0.008, loss=0.02)


def room_with_calls(seconds, calls):
    room = Room(2, seconds, seed=1)
    room.make(0.1 * chirp(), -0.1, 1.0)
    for at in calls:
        room.make(0.03 * clip_of("john", "tomato"), room.mouths[0], at)
    return room


def mix(laptop, sound, network=ROUGH, **faults):
    """Yield each mixed block, with how long it was held, and the phone."""
    phone, mixer = ImitatedPhone(Directory(), network, **faults), Mixer()
    phone.touch(0, Join, "rocket")
    phone.record(0.3, sound)
    for block in blocks(laptop[:, None]):
        phone.run_until(block.end)
        mixer.columns = (Column(phone.feed, "Red"),) if phone.feed else ()
        for mixed in mixer.push(block):
            yield mixed, block.end - mixed.end, phone


@pytest.mark.parametrize(("delay", "drift"), [(0.02, MOST_DRIFT), (0.26, -MOST_DRIFT)])
def test_a_phone_stays_within_5_ms_under_drift_through_a_long_silence(delay, drift):
    room = room_with_calls(70, calls=(4, 9, 14))
    mixed = mix(*room.sound[:2], delay=delay, drift=drift)
    errors = [phone.alignment_error() for block, _, phone in mixed if block.start > 3]
    assert len(errors) > 3000
    assert np.abs(errors).max() < 0.005


def heard_together(mixed, start):
    """By how many seconds the phone's column lags the laptop's, in a call that begins then."""
    sound = np.concatenate([b.samples for b, *_ in mixed if start - 0.3 < b.start < start + 1])
    match = np.fft.irfft(np.fft.rfft(sound[:, 1]) * np.fft.rfft(sound[:, 0]).conj())
    return (np.argmax(np.roll(match, RATE // 2)) - RATE // 2) / RATE


@pytest.mark.parametrize("delay", [0.02, 0.26])
def test_a_call_lies_at_the_same_place_in_both_columns_however_slow_the_phone(delay):
    laptop = room_with_calls(7, calls=(4,)).sound[0]
    mixed = list(mix(laptop, laptop, Network(), delay=delay))
    assert abs(heard_together(mixed, 4)) < 0.001
    assert all(block.samples[:, 1].any() for block, *_ in mixed if block.start > 3)


@pytest.mark.parametrize("quieter_db", [0, 10, 23])
def test_a_quiet_phone_is_turned_up_to_the_level_of_the_laptop(quieter_db):
    laptop, phone, _ = room_with_calls(8, calls=(3, 6)).sound
    mixed = mix(laptop, phone * gain(-quieter_db), Network())
    column = np.concatenate([block.samples[:, 1] for block, *_ in mixed if block.start >= 5])
    error_db = 20 * np.log10(np.abs(column).max() / np.abs(phone[5 * RATE :]).max())
    assert abs(error_db) < 3


def test_a_phone_that_dropped_samples_is_aligned_again_by_the_next_calls():
    laptop = room_with_calls(15, calls=(6, 8, 10, 13)).sound[0]
    dropped = np.delete(laptop, np.s_[4 * RATE : 4 * RATE + 800])
    assert abs(heard_together(list(mix(laptop, dropped, delay=0.15)), 13)) < 0.001


def test_a_stall_holds_the_sound_up_by_300_ms_at_most_and_leaves_zeros():
    room = room_with_calls(10, calls=())
    mixed = list(
        mix(*room.sound[:2], replace(ROUGH, loss=0, stalls=((4, 4.1), (5, 7))), delay=0.05)
    )
    assert 0.25 < max(held for _, held, _ in mixed) < 0.3001
    laptop = np.concatenate([block.samples[:, 0] for block, *_ in mixed])
    assert np.array_equal(laptop, room.sound[0, : len(laptop)])
    silent = [
        block.start for block, *_ in mixed if block.start > 3 and not block.samples[:, 1].any()
    ]
    assert 4.8 < min(silent) < 5 and 6.5 < max(silent) < 7.1
    assert {held for block, held, _ in mixed if 5.7 < block.start < 6.5} == {0}


def test_a_phone_with_no_sound_in_common_is_silent_at_first_and_then_used_by_a_guess():
    mixed = list(mix(*Room(2, 7, seed=1).sound[:2], Network()))
    sounding = [block.start for block, *_ in mixed if block.samples[:, 1:].any()]
    assert 4 < min(sounding) < 5
    assert not mixed[-1][2].feed.is_aligned


def test_the_phones_owners_follow_the_laptops_channels():
    mixer, (block,) = Mixer(), blocks(np.ones((320, 2), np.float32))
    assert list(mixer.push(block)) == [block]
    assert mixer.players(("Red",)) == ("Red",)
    mixer.columns = (Column(Feed(), "Blue"),)
    assert [mixed.samples.shape for mixed in mixer.push(block)] == [(320, 3)]
    assert mixer.players(()) == (None, None, "Blue")
    assert mixer.players(("Red",)) == ("Red", None, "Blue")
