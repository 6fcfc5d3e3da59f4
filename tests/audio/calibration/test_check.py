import numpy as np
import pytest

from scripts.benchmarks.faulty_rooms import ROOMS
from scripts.benchmarks.microphone_check import checked
from scripts.benchmarks.party import clip_of
from tests.support.rooms import WORDS, calls, gain, heard_through, hiss, recording
from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block
from voicegame.audio.calibration.check import MicrophoneCheck, Step
from voicegame.audio.calibration.directions import Directions
from voicegame.audio.calibration.echo import Echo, chirp, find_echo
from voicegame.audio.calibration.measures import measure, split_recording
from voicegame.audio.calibration.report import Report
from voicegame.audio.calibration.tryout import recommended, worth_trying
from voicegame.audio.calibration.verdict import Kind, expectation, findings
from voicegame.audio.capture.backend import Device
from voicegame.decks.clips import VOICES

KINDS = {
    "good": Kind.GOOD,
    "quiet": Kind.QUIET,
    "clipped": Kind.CLIPPED,
    "noisy": Kind.NOISY,
    "music": Kind.MUSIC,
    "narrow": Kind.NARROW_BAND,
    "silent": Kind.SILENT,
}


def judged(samples, **more):
    return Report(measure(*split_recording(np.asarray(samples, np.float32))), **more)


def kinds(report):
    return [finding.kind for finding in findings(report)]


def in_room(name, voice="john"):
    return checked(ROOMS[name], lambda word: clip_of(voice, word), model=None)


def run_check(sound, echo_after=None, heard=None):
    """Returns the check and how long it took. The chirp comes back after `echo_after` seconds.

    `heard` has the words that are understood in each step.
    """
    sound = np.r_[sound, hiss(40, -64)].astype(np.float32)
    first = 0

    def play(samples):
        if echo_after is None:
            return None
        at = first + BLOCK_FRAMES
        sound[at + round(echo_after * RATE) :][: len(samples)] += 0.1 * samples
        return at / RATE

    check = MicrophoneCheck(WORDS, play, recognising=heard is not None)
    while check.step is not Step.DONE:
        check.feed(
            Block(first, sound[first : first + BLOCK_FRAMES, None]),
            (heard or {}).pop(check.step, ()),
        )
        first += BLOCK_FRAMES
    return check, first / RATE


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize("fault", KINDS)
def test_each_fault_gets_its_advice_and_no_other(fault, voice):
    assert kinds(judged(recording(fault, voice=voice))) == [KINDS[fault]]


def test_levels_are_measured_true():
    burst = np.r_[gain(-20) * 2**0.5 * np.sin(np.arange(RATE // 2)), np.zeros(RATE)]
    sound = np.r_[np.zeros(2 * RATE), np.tile(burst, 3)]
    measures = judged(sound + hiss(6.5, -50) + 0.1).measures
    assert (measures.noise_db, measures.call_db) == pytest.approx((-50, -20), abs=0.3)
    assert measures.calls == 3 and measures.margin_db == pytest.approx(30, abs=0.5)


def test_clipping_before_a_volume_control_is_still_clipping():
    assert kinds(judged(recording("clipped") * 0.2)) == [Kind.CLIPPED]


@pytest.mark.parametrize(("level_db", "kind"), [(-60, Kind.NO_CALLS), (-25, Kind.NOISY)])
def test_a_room_without_calls_is_judged_but_not_kept(level_db, kind):
    report = judged(hiss(8, level_db))
    assert kinds(report) == [kind] and report.calibration is None


def test_a_noise_gate_or_a_missing_quiet_part_is_no_fault():
    assert kinds(judged(np.r_[np.zeros(2 * RATE), calls()])) == [Kind.GOOD]
    assert kinds(judged(recording(quiet_seconds=0, pause=1.2))) == [Kind.GOOD]


def test_words_and_speakers_count_too():
    good = recording()
    assert kinds(judged(good, understood=["one"], asked=WORDS)) == [Kind.UNCLEAR]
    assert kinds(judged(good, understood=WORDS[:6], asked=WORDS)) == [Kind.UNCLEAR]
    assert kinds(judged(good, understood=WORDS, asked=WORDS)) == [Kind.GOOD]
    booming = kinds(judged(good, echo=Echo(0.4, -4)))
    assert booming == [Kind.GOOD, Kind.LOUD_SPEAKERS, Kind.SLOW_SPEAKERS]


@pytest.mark.parametrize("delay", [0.03, 0.25, 0.8])
def test_the_chirp_gives_the_round_trip_and_its_level(delay):
    check, _ = run_check(recording(quiet_seconds=4), echo_after=delay)
    assert check.report.calibration.round_trip == pytest.approx(delay, abs=0.002)
    assert check.report.calibration.echo_db == pytest.approx(-31.3, abs=0.5)


def test_the_chirp_is_found_in_a_noisy_ringing_room():
    ringing = hiss(0.4, -26) * gain(-60 * np.arange(6400) / 6400)
    ringing[0] = 1
    sound = hiss(1.8, -35)
    sound[1600:][: len(chirp()) + 6399] += np.convolve(0.1 * chirp(), ringing)
    assert find_echo(sound).round_trip == pytest.approx(0.1, abs=0.002)


@pytest.mark.parametrize("fault", KINDS)
def test_no_other_sound_passes_for_the_chirp(fault):
    sound = recording(fault, quiet_seconds=1)
    assert not any(find_echo(sound[at : at + 28_800]) for at in range(0, 5 * RATE, 4000))


def test_a_shout_in_the_quiet_step_does_not_spoil_the_check():
    eager = np.r_[np.zeros(RATE), calls(WORDS[:1], pause=3), calls()]
    check, _ = run_check(heard_through("good", eager))
    assert kinds(check.report) == [Kind.GOOD] and not check.report.chirped


def test_the_check_ends_even_if_the_shouting_does_not():
    check, seconds = run_check(recording(quiet_seconds=4, words=WORDS * 6), echo_after=0.1)
    assert check.report.calibration and seconds < 30


@pytest.mark.parametrize("voice", VOICES)
def test_a_gate_is_named_and_a_silent_room_is_not_taken_for_one(voice):
    clean = np.r_[np.zeros(3 * RATE), calls(voice=voice)]
    is_open = np.convolve(np.abs(clean) > gain(-26), np.ones(RATE // 10))[: len(clean)] > 0
    assert kinds(judged((clean + hiss(len(clean) / RATE, -64)) * is_open)) == [Kind.GATED]
    assert kinds(judged(clean)) == [Kind.GOOD]


@pytest.mark.parametrize(
    ("first", "second", "headline"),
    [
        (["one"] * 7, [], "Not heard: two, three, four, five, six, check out"),
        (WORDS[1:], WORDS[:1], "Good"),
        (WORDS[2:], WORDS[:2], "Heard only at the second try: one, two"),
        (WORDS[2:], WORDS[:1], "Not heard: two"),
    ],
)
def test_missed_words_are_asked_again_and_count_against_the_verdict(first, second, headline):
    heard = {Step.SHOUT: first, Step.AGAIN: second}
    check, _ = run_check(recording(quiet_seconds=4), heard=heard)
    assert [finding.headline for finding in findings(check.report)] == [headline]


def test_a_noise_filter_is_blamed_only_if_words_were_missed_and_the_room_wavers():
    speech = np.r_[np.zeros(3 * RATE), calls()]
    floor = hiss(len(speech) / RATE, -75)
    wavering = floor * gain(10 * np.sin(np.arange(len(floor)) * 9 / RATE))
    assert kinds(judged(speech + wavering, understood=WORDS, asked=WORDS)) == [Kind.GOOD]
    one_slip = {"understood": WORDS, "asked": WORDS, "retried": WORDS[:1]}
    assert kinds(judged(speech + wavering, **one_slip))[0] is Kind.FILTERED
    assert kinds(judged(speech + floor, **one_slip)) == [Kind.GOOD]
    few = {"understood": WORDS[:3], "asked": WORDS}
    assert kinds(judged(speech + wavering, **few)) == [Kind.FILTERED, Kind.UNCLEAR]
    assert kinds(judged(speech + floor, **few)) == [Kind.UNCLEAR]
    fading_out = floor * gain(20 * np.sin(np.arange(len(floor)) * 9 / RATE) - 5)
    assert kinds(judged(speech + fading_out, **few))[0] is Kind.FILTERED


def test_a_silent_room_is_not_blamed_for_words_that_nobody_said():
    sound = np.r_[np.zeros(3 * RATE), calls()]
    report = judged(sound, understood=["one"] * 7, asked=WORDS)
    assert kinds(report) == [Kind.UNCLEAR]


@pytest.mark.parametrize("room", ["hall", "lid closed", "bad wireless link", "both channels hiss"])
def test_a_room_with_a_known_fault_is_given_its_cause(room):
    assert kinds(in_room(room))[0] in ROOMS[room].causes


def test_a_hissing_channel_is_named_and_the_other_is_judged():
    report = in_room("one channel hisses")
    assert kinds(report) == [Kind.GOOD, Kind.BAD_CHANNEL]
    assert "left channel: the game leaves that out" in str(findings(report)[1])
    assert report.directions is Directions.NONE


@pytest.mark.parametrize(
    ("room", "directions"),
    [
        ("two microphones", Directions.TOLD),
        ("one channel inverted", Directions.TOLD),
        ("two in one place", Directions.ALIKE),
        ("two copies", Directions.NONE),
        ("one channel dead", Directions.NONE),
    ],
)
def test_directions_are_tried_with_a_shout_from_each_side(room, directions):
    report = in_room(room)
    assert report.directions is directions
    assert ("voices alone" in expectation(report)) == (directions is not Directions.TOLD)


def test_the_microphone_that_will_play_best_is_recommended():
    rooms = ["muted", "fan", "living room", "bedroom", "two microphones"]
    reports = [(Device(n, room, 1, not n), in_room(room)) for n, room in enumerate(rooms)]
    best = [recommended(dict(reports[:count])) for count in range(1, 6)]
    names = [device and device.name for device in best]
    assert names == [None, "fan", "living room", "living room", "two microphones"]


def test_other_names_of_the_default_are_not_tried():
    names = ["pulse", "USB Audio", "default"]
    devices = [Device(n, name, 2, name == "default", virtual=True) for n, name in enumerate(names)]
    assert [device.name for device in worth_trying(devices)] == ["default", "USB Audio"]


def test_a_volume_so_low_that_the_hiss_is_rounded_away_is_no_gate():
    assert kinds(in_room("volume at nothing")) == [Kind.QUIET]
