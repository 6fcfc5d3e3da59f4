from itertools import permutations

import numpy as np
import pytest

from tests.support.callers import AISLES, START, room, said
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import VOICES
from voicegame.errors import UserError
from voicegame.hearing.voices import LEAD_SECONDS, study
from voicegame.hearing.voices.advice import readable
from voicegame.hearing.voices.network import WEIGHTS, load_weights
from voicegame.hearing.voices.sample import unpack

PAIRS = [(one, other, word) for one, other in permutations(VOICES, 2) for word in AISLES[:3]]


def test_a_lone_call_has_no_tie_and_no_second_voice():
    studies = [study(room((said(v, w), 0)), START) for v in VOICES for w in AISLES]
    assert sum(max(one.tie, one.next_voice) > 0.5 for one in studies) <= 1
    assert min(one.fresh for one in studies) > 0.5


def test_a_late_mark_is_moved_back_to_the_start():
    starts = [study(room((said(v, w), 0)), START + 0.06).start for v in VOICES for w in AISLES]
    assert np.median(np.abs(np.array(starts) - START)) <= 0.02


def test_a_second_voice_on_the_same_word_is_found_where_it_enters():
    studies = [study(room((said(a, w), 0), (said(b, w), 0.2)), START) for a, b, w in PAIRS]
    found = [s.next_voice > 0.5 and abs(s.next_start - START - 0.2) < 0.07 for s in studies]
    assert np.mean(found) >= 0.7


def test_a_word_after_a_lead_in_is_not_a_fresh_voice():
    for voice in VOICES:
        lead = said(voice, "two")
        gap = len(lead) / RATE
        sound = room((lead, 0), (said(voice, "one"), gap), seconds=1.6)
        assert study(sound, START + gap).fresh < 0.5


def test_isolating_turns_the_other_voice_down():
    first, second = room((said("john", "one"), 0)), room((said("linda", "five"), 0.15), seed=1)
    alone = study(first + second, START).isolated()
    assert alone.shape == first.shape
    assert np.sum((alone - first) ** 2) < 0.5 * np.sum(second**2)


def test_gain_does_not_change_the_print():
    sound = room((said("cori", "four"), 0))
    loud, soft = (unpack(study(sound * gain, START).sample) for gain in (3, 0.03))
    assert loud.voice @ soft.voice > 0.999


def test_only_the_audio_around_the_start_is_read():
    sound = room((said("cori", "four"), 0), seconds=2)
    changed = sound.copy()
    changed[: int((START - LEAD_SECONDS) * RATE) - 1] = 0.5
    changed[int((START + 0.81) * RATE) :] = -0.5
    assert study(changed, START).sample == study(sound, START).sample


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("length", [0, 1, 700, 9000, 40_000])
@pytest.mark.parametrize("value", [0, 1, np.nan, np.inf])
def test_any_audio_and_any_mark_give_a_readable_sample(length, value):
    for start in (-1, 0, 0.31, 99):
        result = study(np.full(length, value, np.float32), start)
        assert readable(result.sample)
        assert result.isolated().shape == (length,)
        assert np.isfinite(result.isolated()).all()


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 cut short", b"not weights"])
def test_damaged_weights_say_what_to_do(tmp_path, content):
    if content is not None:
        (tmp_path / "voices.npz").write_bytes(content)
    with pytest.raises(UserError, match="Install voicegame again"):
        load_weights(tmp_path / "voices.npz")


def test_the_weights_stay_under_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.glob("*.npz")) < 5_000_000
