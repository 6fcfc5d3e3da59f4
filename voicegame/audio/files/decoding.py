"""Opens an audio file of any supported kind, or says what is wrong with it."""

import itertools
import os
import re
import shlex
from pathlib import Path

import numpy as np
import soundfile

from voicegame.audio.blocks import Samples
from voicegame.audio.files import wav
from voicegame.audio.hush import hushed
from voicegame.audio.remedies import FFMPEG, remedies
from voicegame.errors import UserError

KINDS = "WAV, FLAC, OGG or MP3"
LOWEST_RATE, HIGHEST_RATE = 8_000, 384_000
MOST_CHANNELS = 128
SIGNATURES = tuple(b"RIFF RIFX RF64 riff fLaC OggS ID3 FORM caff .snd".split())
UNSUPPORTED = {b"ftyp": "M4A or MP4", b"\x1aE\xdf\xa3": "WebM", b"0&\xb2u": "WMA", b"#!AM": "AMR"}
LONGEST_OGG_PAGE = 65_307


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # soundfile otherwise seeks after each read, which corrupts an MP3.
        return False


class _LibraryReader:
    def __init__(self, path: Path) -> None:
        with hushed():  # the MP3 decoder has its own words for a cut-off file
            self._file = _Stream(os.fsencode(path) if os.name == "posix" else str(path))
        self.rate, self.channels = int(self._file.samplerate), int(self._file.channels)
        self.cut_off = self._file.format == "OGG" and not _ends_like_ogg(path)
        # The length of an MP3 is a guess unless its encoder wrote one down.
        with path.open("rb") as file:
            exact = self._file.format != "MP3" or re.search(rb"(Xing|Info)\0", file.read(4096))
        self._left = int(self._file.frames) if exact and self._file.frames < 2**62 else 0

    def read(self, frames: int) -> Samples:
        try:
            chunk: Samples = self._file.read(frames, dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            self.cut_off = True
            return np.zeros((0, self.channels), np.float32)
        self._left -= len(chunk)
        if not len(chunk) and self._left > self.rate // 10:
            self.cut_off = True
        return chunk

    def close(self) -> None:
        self._file.close()


Reader = wav.WavReader | _LibraryReader  # `cut_off` is certain once `read` has returned nothing


def _ends_like_ogg(path: Path) -> bool:
    """Whether the last page is whole and is marked as the last."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - LONGEST_OGG_PAGE))
        tail = file.read()
    page = tail[tail.rfind(b"OggS\0") :]
    if len(page) < 27:
        return False
    return bool(page[5] & 4) and len(page) >= 27 + page[26] + sum(page[27 : 27 + page[26]])


def _is_mp3(beginning: bytes) -> bool:
    beginning = beginning.lstrip(b"\0")
    # Layers II and III only: the mark of layer I is also the start of a UTF-16 text.
    return len(beginning) > 1 and beginning[0] == 0xFF and beginning[1] & 0xE6 in (0xE2, 0xE4)


def _conversion(path: Path, kind: str) -> str:
    """A command to paste, which overwrites nothing that is there."""
    names = (path.with_name(f"{path.stem}{f'-{n}' * (n > 1)}.wav") for n in itertools.count(1))
    target = next(name for name in names if not os.path.lexists(name))
    quote = shlex.quote if os.name == "posix" else '"{}"'.format
    command = remedies().convert_m4a if kind == UNSUPPORTED[b"ftyp"] else FFMPEG
    return command.format(source=quote(str(path)), target=quote(str(target)))


def _open(path: Path) -> Reader:
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name an audio file in it ({KINDS}).")
    if path.exists() and not path.is_file():
        raise UserError(f"{path} is not an ordinary file. For a pipe, use --audio -")
    with path.open("rb") as file:
        beginning = file.read(4096)
        header = wav.read_header(file) if wav.is_wav(beginning) else None
    if not beginning:
        raise UserError(f"{path} is empty. Record or copy it again.")
    if header and header.subtype:
        return wav.WavReader(path.open("rb"), header)
    if kind := UNSUPPORTED.get(beginning[:4]) or UNSUPPORTED.get(beginning[4:8]):
        raise UserError(
            f"{path} is {kind}, which cannot be read. Convert it to {KINDS}: in the free player "
            f"VLC, choose Convert and the profile Audio - FLAC, or run\n  {_conversion(path, kind)}"
        )
    if not (beginning.startswith(SIGNATURES) or _is_mp3(beginning)):
        raise UserError(f"{path} is not an audio file that can be read. Use {KINDS}.")
    return _LibraryReader(path)


def open_reader(path: Path) -> Reader:
    """Raises `UserError`."""
    try:
        reader = _open(path)
    except FileNotFoundError:
        raise UserError(f"There is no audio file {path}. Check its name and folder.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except (wav.CutOffHeader, soundfile.SoundFileError, TypeError):
        raise UserError(
            f"{path} is cut off or damaged before its sound begins. Save it again as {KINDS}."
        ) from None
    if not LOWEST_RATE <= reader.rate <= HIGHEST_RATE or reader.channels > MOST_CHANNELS:
        reader.close()
        raise UserError(
            f"{path} has a sample rate of {reader.rate} Hz and {reader.channels} channel(s). Save "
            f"it with {LOWEST_RATE} to {HIGHEST_RATE} Hz and at most {MOST_CHANNELS} channels."
        )
    return reader
