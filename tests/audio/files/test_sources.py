import io
import os
import struct
import tracemalloc

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.rooms import gain, recording
from voicegame.audio.blocks import BLOCK_FRAMES, RATE, EndOfAudio
from voicegame.audio.files.sources import FileSource, PipeSource, read_all, read_blocks
from voicegame.errors import UserError
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.listener import Listener

WORDS = ["four", "check out", "two"]


@pytest.fixture(scope="module")
def clean():
    return recording(words=WORDS, quiet_seconds=0.8)


def encoded(samples, rate=RATE, format="WAV", subtype=None):
    file = io.BytesIO()
    soundfile.write(file, soxr.resample(samples, RATE, rate), rate, subtype, format=format)
    return file.getvalue()


def with_length(wav, length):
    at = wav.index(b"data") + 4
    riff = struct.pack("<I", min(length + at - 4, 2**32 - 1))
    return wav[:4] + riff + wav[8:at] + struct.pack("<I", length) + wav[at + 4 :]


def saved(folder, content, name="take.wav"):
    (folder / name).write_bytes(content)
    return folder / name


def calls_in(path, model):
    listener = Listener(model, checkout_vocabulary())
    reports = [*map(listener.feed, read_blocks(path)), listener.finish()]
    return [call for heard in reports for call in heard.calls]


FORMS = {
    **{
        subtype: lambda x, subtype=subtype: encoded(x, subtype=subtype)
        for subtype in ("PCM_U8", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW")
    },
    **{
        kind: lambda x, kind=kind: encoded(x, 44_100, kind)
        for kind in ("FLAC", "OGG", "MP3", "WAVEX", "RF64", "AIFF")
    },
    **{f"{rate} Hz": lambda x, rate=rate: encoded(x, rate) for rate in (22_050, 48_000, 192_000)},
    "stereo": lambda x: encoded(np.c_[x, x]),
    "left dead": lambda x: encoded(np.c_[0 * x, x]),
    "right inverted": lambda x: encoded(np.c_[x, -x]),
    "inverted with offset": lambda x: encoded(np.c_[x + 0.2, 0.2 - x], 48_000),
    "offset": lambda x: encoded(x + 0.25),
    "very quiet": lambda x: encoded(x * gain(-36)),
    "length zero": lambda x: with_length(encoded(x), 0),
    "length short": lambda x: with_length(encoded(x), 2000),
    "length long": lambda x: with_length(encoded(x), 10**7),
    "length unknown": lambda x: with_length(encoded(x), 2**32 - 1),
}


@pytest.fixture(scope="module")
def clean_calls(clean, speech_model, tmp_path_factory):
    return calls_in(saved(tmp_path_factory.mktemp("clean"), encoded(clean)), speech_model)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_calls(form, clean, clean_calls, speech_model, tmp_path):
    calls = calls_in(saved(tmp_path, FORMS[form](clean), "Zoë's fête 1.wav"), speech_model)
    assert [call.word for call in calls] == WORDS
    # The hiss of 8 bits covers the soft beginning of "four".
    slack = 0.15 if form == "PCM_U8" else 0.05
    assert [c.start for c in calls] == pytest.approx([c.start for c in clean_calls], abs=slack)


def test_a_telephone_recording_is_brought_up_to_the_rate(clean, speech_model, tmp_path):
    calls = calls_in(saved(tmp_path, encoded(clean, 8000)), speech_model)
    assert [call.word for call in calls] == WORDS


@pytest.mark.parametrize("form", ["PCM_24", "FLAC", "MP3", "left dead", "right inverted", "offset"])
def test_samples_keep_their_level_and_time(form, clean, tmp_path):
    samples = read_all(saved(tmp_path, FORMS[form](clean)))
    assert len(samples) == pytest.approx(len(clean), abs=2)
    assert np.std(samples[: len(clean) - 2] - clean[:-2]) < 0.1 * clean.std()


def test_blocks_follow_each_other_and_keep_channels_if_asked(clean, tmp_path):
    source = FileSource(saved(tmp_path, encoded(np.c_[clean, 0 * clean], 44_100)), True)
    blocks = [source.read() for _ in range(60)]
    source.close()
    assert [block.first for block in blocks] == list(range(0, 60 * BLOCK_FRAMES, BLOCK_FRAMES))
    assert {block.samples.shape for block in blocks} == {(BLOCK_FRAMES, 2)}
    assert blocks[-1].samples[:, 0].any() and not blocks[-1].samples[:, 1].any()


def test_tags_after_the_sound_are_not_played(clean, tmp_path):
    tagged = encoded(clean) + b"LIST" + struct.pack("<I", 4000) + b"x" * 4000
    assert len(read_all(saved(tmp_path, tagged))) == len(clean)


def test_impossible_floats_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.tile([np.nan, np.inf, -1e30, 0.1], 400), RATE, "FLOAT")
    assert np.abs(read_all(tmp_path / "a.wav")).max() <= 1


BAD = {
    "empty": (lambda x: b"", "is empty"),
    "header only": (lambda x: encoded(x[:0]), "is empty of sound"),
    "cut in the header": (lambda x: encoded(x)[:30], "cut off"),
    "cut after the header": (lambda x: encoded(x)[:44], "cut off"),
    "text": (lambda x: b"one,two\n" * 500, "not an audio file"),
    "text in UTF-16": (lambda x: ("one two " * 500).encode("utf-16"), "not an audio file"),
    "a phone's memo": (lambda x: b"\0\0\0\x1cftypM4A " + bytes(900), r"M4A.*VLC.*\n  \w+ .*\.wav"),
    "too low a rate": (lambda x: encoded(x, 4000), "4000 Hz"),
    **{
        f"{kind} cut to {share:.0%}": (
            lambda x, kind=kind, share=share: (b := encoded(x, RATE, kind))[: int(len(b) * share)],
            "cut off",
        )
        for kind in ("FLAC", "OGG", "MP3")
        for share in (0.01, 0.6)
    },
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_gets_one_message_with_its_name_and_the_cause(fault, clean, tmp_path, capfd):
    make, cause = BAD[fault]
    with pytest.raises(UserError, match=rf"take\.mp3 .*{cause}"):
        read_all(saved(tmp_path, make(clean), "take.mp3"))
    assert capfd.readouterr().err == ""


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(UserError, match="no audio file"):
        FileSource(tmp_path / "gone.wav")
    with pytest.raises(UserError, match="is a folder"):
        FileSource(tmp_path)


def test_a_cut_off_wav_is_used_as_far_as_it_goes_with_a_warning(clean, tmp_path, caplog):
    assert len(read_all(saved(tmp_path, encoded(clean)[: 44 + 2 * RATE + 1]))) == RATE
    assert len(caplog.messages) == 1 and "cut off after 1.0 s" in caplog.text


def test_damage_anywhere_in_a_header_is_never_a_crash(clean, tmp_path):
    random = np.random.default_rng(1)
    refused = 0
    for kind in ("WAV", "FLAC", "OGG", "MP3"):
        whole = encoded(clean[:4000], RATE, kind)
        for _ in range(60):
            damaged = bytearray(whole)
            for at in random.integers(4, 60, 2):
                damaged[at] = random.integers(256)
            try:
                assert np.isfinite(read_all(saved(tmp_path, damaged))).all()
            except UserError:
                refused += 1
    assert 0 < refused < 240


def test_a_long_file_is_never_held_in_memory(tmp_path):
    path = saved(tmp_path, encoded(np.zeros(30 * RATE), 48_000, "FLAC"))
    tracemalloc.start()
    frames = sum(len(block.samples) for block in read_blocks(path))
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert frames == 30 * RATE and most < frames / 2


def test_a_pipe_waits_while_empty_and_survives_odd_writes():
    reading, writing = os.pipe()
    data = np.tile(np.array([8192, -8192], "<i2"), 200).tobytes()
    with open(reading, "rb") as stream:
        source = PipeSource(stream)
        os.write(writing, data[:333])
        assert source.read(0.05) is None
        os.write(writing, data[333:] + b"x")
        os.close(writing)
        whole, rest = source.read(10), source.read(10)
        with pytest.raises(EndOfAudio):
            source.read(10)
    assert whole.samples[:, 0].tolist() == [0.25, -0.25] * 160
    assert (rest.first, len(rest.samples)) == (320, 80)


def test_a_piped_wav_is_used_only_if_its_samples_fit(clean, tmp_path):
    wav = encoded(clean)
    first = next(read_blocks(saved(tmp_path, wav)))
    assert np.array_equal(PipeSource(io.BytesIO(wav)).read(10).samples, first.samples)
    with pytest.raises(UserError, match="--audio FILE"):
        PipeSource(io.BytesIO(encoded(clean, 48_000))).read(10)
