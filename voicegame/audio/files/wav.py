"""Reads plain WAV files, trusting the file over the length in its header.

A recorder that is killed, or that writes to a pipe, leaves that length wrong. libsndfile then
stops early or reads nothing.
"""

import os
import struct
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np

from voicegame.audio.blocks import Samples

PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE
UNKNOWN_LENGTH = 0x7F000000  # streaming recorders write about 2 or 4 GB for "not known yet"
MOST_CHUNKS = 1000


class CutOffHeader(Exception):
    """The file ends, or makes no sense, before its sound begins."""


@dataclass(frozen=True)
class Header:
    encoding: int
    channels: int
    rate: int
    width: int  # bytes in a sample
    start: int
    declared: int  # bytes of sound

    @property
    def is_plain(self) -> bool:
        return self.width in {PCM: (1, 2, 3, 4), FLOAT: (4, 8)}.get(self.encoding, ())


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
            return Header(encoding, channels, rate, (bits + 7) // 8, start, size)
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
        file.seek(header.start)

    def read(self, frames: int) -> Samples:
        width = self._header.width
        frame = width * self.channels
        data = self._file.read(min(frames * frame, self._left))
        self._left -= len(data)
        data = data[: len(data) - len(data) % frame]
        if self._header.encoding == FLOAT:
            values = np.frombuffer(data, f"<f{width}").clip(-1, 1)
        elif width == 1:
            values = np.frombuffer(data, np.uint8) / 128 - 1
        elif width == 3:
            widened = np.zeros((len(data) // 3, 4), np.uint8)
            widened[:, 1:] = np.frombuffer(data, np.uint8).reshape(-1, 3)
            values = widened.view("<i4") / 2**31
        else:
            values = np.frombuffer(data, f"<i{width}") / 2 ** (8 * width - 1)
        return values.astype(np.float32).reshape(-1, self.channels)

    def close(self) -> None:
        self._file.close()
