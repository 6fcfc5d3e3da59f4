"""Finds the sound in a plain WAV file, trusting the file over the length in its header.

A recorder that is killed, or that writes to a pipe, leaves that length wrong. libsndfile then
stops early or reads nothing, so it is handed the bare samples.
"""

import io
import os
import struct
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
import soundfile

from voicegame.audio.blocks import Samples

PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE
SUBTYPES = {(PCM, 1): "PCM_U8", (PCM, 2): "PCM_16", (PCM, 3): "PCM_24", (PCM, 4): "PCM_32",
            (FLOAT, 4): "FLOAT", (FLOAT, 8): "DOUBLE"}  # fmt: skip
READS_AT_ONCE = 16  # libsndfile takes longer to start than to decode a block
UNKNOWN_LENGTH = 0x7F000000  # streaming recorders write about 2 or 4 GB for "not known yet"
MOST_CHUNKS = 1000


class CutOffHeader(Exception):
    """The file ends, or makes no sense, before its sound begins."""


@dataclass(frozen=True)
class Header:
    subtype: str | None  # libsndfile's name for the samples, unless they are compressed
    channels: int
    rate: int
    width: int  # bytes in a sample
    start: int
    declared: int  # bytes of sound


def is_wav(beginning: bytes) -> bool:
    return beginning[:4] == b"RIFF" and beginning[8:12] == b"WAVE"


def read_header(file: BinaryIO) -> Header:
    file.seek(12)
    layout = b""
    for _ in range(MOST_CHUNKS):
        head = file.read(8)
        if len(head) < 8:
            break
        name, size = struct.unpack("<4sI", head)
        start = file.tell()
        if name == b"fmt ":
            layout = file.read(min(size, 40))
        elif name == b"data" and len(layout) >= 16:
            encoding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", layout)
            if encoding == EXTENSIBLE:
                encoding = int.from_bytes(layout[24:26], "little")
            if not channels:
                break
            width = (bits + 7) // 8
            return Header(SUBTYPES.get((encoding, width)), channels, rate, width, start, size)
        file.seek(start + size + size % 2)
    raise CutOffHeader


def _metadata_at(file: BinaryIO, position: int, end: int) -> bool:
    file.seek(position)
    head = file.read(8)
    if head[:3] in (b"ID3", b"TAG"):
        return True
    named = len(head) == 8 and head[:4].strip().isalnum()
    return named and position + 8 + int.from_bytes(head[4:], "little") <= end + 1


class WavReader:
    """`cut_off` is true if the header promised a definite length that the file does not reach."""

    def __init__(self, file: BinaryIO, header: Header) -> None:
        self._file, self._header = file, header
        self.rate, self.channels = header.rate, header.channels
        end = file.seek(0, os.SEEK_END)
        stop = header.start + header.declared
        tagged = any(_metadata_at(file, stop + pad, end) for pad in {0, header.declared % 2})
        self._left = (stop if tagged or stop + 1 == end else end) - header.start
        self.cut_off = end < stop and header.declared < UNKNOWN_LENGTH
        self._ahead: Samples = np.zeros((0, self.channels), np.float32)
        file.seek(header.start)

    def read(self, frames: int) -> Samples:
        if not len(self._ahead):
            wanted = READS_AT_ONCE * frames * self.channels * self._header.width
            data = io.BytesIO(self._file.read(min(wanted, self._left)))
            self._left -= len(data.getvalue())
            layout = self.rate, self.channels, self._header.subtype, "LITTLE", "RAW"
            with soundfile.SoundFile(data, "r", *layout) as sound:
                self._ahead = sound.read(dtype="float32", always_2d=True).clip(-1, 1)
        chunk, self._ahead = self._ahead[:frames], self._ahead[frames:]
        return chunk

    def close(self) -> None:
        self._file.close()
