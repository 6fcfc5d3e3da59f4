from itertools import permutations

import numpy as np
import pytest

from tests.support.callers import AISLES, START, alone, room, said, sample_of, voice_at
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import VOICES
from voicegame.errors import UserError
from voicegame.hearing.detection.clip import MARK_SECONDS
from voicegame.hearing.dsp.layers import WEIGHTS, load_weights
from voicegame.hearing.speakers.advice import readable
from voicegame.hearing.speakers.encoder import encode
from voicegame.hearing.words.extraction import extracted

PAIRS = [(one, other, word) for one, other in permutations(VOICES, 2) for word in AISLES[:3]]


def test_a_lone_call_has_no_tie_and_no_second_voice():
    voices = [voice_at(alone(v, w)) for v in VOICES for w in AISLES]
    assert sum(max(one.sample.tie, one.sample.overlap) > 0.5 for one in voices) <= 1
    assert min(one.fresh for one in voices) > 0.5


def test_a_late_mark_is_seen_to_be_late():
    offsets = [voice_at(alone(v, w), START + 0.06).offset for v in VOICES for w in AISLES]
    assert np.median(np.abs(np.array(offsets) + 0.06)) <= 0.02


def test_a_second_voice_on_the_same_word_is_found_where_it_enters():
    voices = [voice_at(room((said(a, w), 0), (said(b, w), 0.2))) for a, b, w in PAIRS]
    assert (
        np.mean([one.sample.overlap > 0.5 and abs(one.entry - 0.2) < 0.07 for one in voices]) >= 0.7
    )


def test_a_word_after_a_lead_in_is_not_a_fresh_voice():
    for voice in VOICES:
        lead = said(voice, "two")
        gap = len(lead) / RATE
        sound = room((lead, 0), (said(voice, "one"), gap))
        assert voice_at(sound, START + gap).fresh < 0.5


def test_extraction_turns_the_other_voice_down():
    first, second = room((said("john", "one"), 0)), room((said("linda", "five"), 0.15), seed=1)
    at = round((START - 0.2) * RATE)
    kept = extracted(first + second, at, encode(first + second, at))
    own, other = np.linalg.lstsq(np.c_[first, second], kept, rcond=None)[0]
    assert abs(other) < 0.5 * own


def test_gain_does_not_change_the_embedding():
    loud, soft = (voice_at(alone("cori", "four") * gain).sample for gain in (3, 0.03))
    assert loud.voice @ soft.voice > 0.999


def test_only_the_audio_around_the_start_is_read():
    sound = room((said("cori", "four"), 0), seconds=2)
    changed = sound.copy()
    changed[: int((START - MARK_SECONDS) * RATE) - 1] = 0.5
    changed[int((START + 0.81) * RATE) :] = -0.5
    assert sample_of(changed) == sample_of(sound)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [0, 1])
@pytest.mark.parametrize("start", [0, 0.31])
def test_even_a_constant_gives_a_readable_sample(value, start):
    assert readable(sample_of(np.full(2 * RATE, value, np.float32), start))


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 cut short", b"not weights"])
def test_damaged_weights_say_what_to_do(tmp_path, content):
    if content is not None:
        (tmp_path / "encoder.npz").write_bytes(content)
    with pytest.raises(UserError, match="Install voicegame again"):
        load_weights(tmp_path / "encoder.npz")


def test_the_weights_stay_under_fifteen_megabytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.npz")) < 15_000_000
