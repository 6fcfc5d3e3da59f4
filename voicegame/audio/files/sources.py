"""Files and pipes as sources. Both stream, so memory does not depend on their length."""

import contextlib
import io
import logging
import os
import queue
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soxr

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, EndOfAudio, Samples, Source
from voicegame.audio.conditioning import BlockCutter, Conditioner
from voicegame.audio.files import wav
from voicegame.audio.files.decoding import open_reader
from voicegame.errors import UserError

PIPE_FORMAT = "raw 16-bit little-endian mono at 16 kHz"
PIPE_READ = 16_384
BLOCK_BYTES = 2 * BLOCK_FRAMES


class FileSource:
    """An audio file. Raises `UserError` for a bad one, from `read` if it breaks off later."""

    def __init__(self, path: str | Path, keep_channels: bool = False) -> None:
        self._path = Path(path)
        self._reader = reader = open_reader(self._path)
        self._condition = Conditioner(reader.channels, keep_channels)
        self.channels = self._condition.channels
        self._cutter = BlockCutter(self.channels)
        self._resampler = (
            None if reader.rate == RATE else soxr.ResampleStream(reader.rate, RATE, self.channels)
        )
        self._frames = 0
        self._ended = False
        self._decode_more()
        if not self._frames:
            self.close()
            problem = (
                "is cut off before its sound begins" if reader.cut_off else "is empty of sound"
            )
            raise UserError(f"{self._path} {problem}. Record or copy it again.")

    def read(self, timeout: float = 0) -> Block:
        while (block := self._cutter.take(last=self._ended)) is None:
            if self._ended:
                self._report_cut()
                raise EndOfAudio
            self._decode_more()
        return block

    def close(self) -> None:
        self._reader.close()

    def _decode_more(self) -> None:
        try:
            chunk = self._reader.read(self._reader.rate * BLOCK_FRAMES // RATE)
        except OSError as error:
            raise UserError(f"Cannot read {self._path}: {error.strerror}.") from None
        self._frames += len(chunk)
        self._ended = not len(chunk)
        chunk = chunk[:, : self.channels] if self._ended else self._condition(chunk)
        if self._resampler:
            chunk = self._resampler.resample_chunk(np.ascontiguousarray(chunk), last=self._ended)
        self._cutter.add(chunk)

    def _report_cut(self) -> None:
        if not self._reader.cut_off:
            return
        self._reader.cut_off = False
        cut = f"{self._path} is cut off after {self._frames / self._reader.rate:.1f} s"
        if not isinstance(self._reader, wav.WavReader):
            raise UserError(f"{cut}, or damaged there. Record or copy it again.")
        # In a WAV file this looks exactly like a wrong length in the header, which must work.
        logging.getLogger(__name__).warning(
            "%s, or its header gives the wrong length. All that it holds was used.", cut
        )


class PipeSource:
    """Raw 16-bit little-endian mono at 16 kHz. `read` returns None while the pipe is empty."""

    channels = 1

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._arrivals: queue.Queue[bytes] = queue.Queue(maxsize=2)
        self._condition = Conditioner(1, keep_channels=False)
        self._cutter = BlockCutter(1)
        self._rest = b""
        self._begun = self._ended = self._closed = False
        # A thread, because Windows cannot wait on a pipe with a timeout.
        threading.Thread(target=self._pump, name="pipe", daemon=True).start()

    def read(self, timeout: float) -> Block | None:
        while len(self._rest) < BLOCK_BYTES and not self._ended:
            try:
                data = self._arrivals.get(timeout=max(timeout, 0))
            except queue.Empty:
                return None
            self._ended = not data
            self._rest += data
            if not self._begun and len(self._rest) >= BLOCK_BYTES:
                self._begun, self._rest = True, _without_header(self._rest)
        data, self._rest = self._rest[:BLOCK_BYTES], self._rest[BLOCK_BYTES:]
        if len(data) < 2:
            raise EndOfAudio
        values = np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / np.float32(2**15)
        self._cutter.add(self._condition(values[:, None]))
        return self._cutter.take(last=True)

    def close(self) -> None:
        self._closed = self._ended = True
        with contextlib.suppress(queue.Empty):
            self._arrivals.get_nowait()

    def _pump(self) -> None:
        with contextlib.suppress(OSError, ValueError):  # a broken pipe is an ended one
            while not self._closed and (data := self._read_some()):
                self._arrivals.put(data)
        if not self._closed:
            self._arrivals.put(b"")

    def _read_some(self) -> bytes:
        try:
            descriptor = self._stream.fileno()
        except (io.UnsupportedOperation, AttributeError):
            return self._stream.read(BLOCK_BYTES)
        # Not the buffered read: Python aborts at exit if a thread still holds that one's lock.
        return os.read(descriptor, PIPE_READ)


def _without_header(data: bytes) -> bytes:
    """A WAV file that is piped in will do if its samples are of the right kind."""
    if not wav.is_wav(data):
        return data
    with contextlib.suppress(wav.CutOffHeader):
        header = wav.read_header(io.BytesIO(data))
        if (header.subtype, header.channels, header.rate) == ("PCM_16", 1, RATE):
            return data[header.start :]
    raise UserError(f"Standard input is a WAV file, not {PIPE_FORMAT}. Use --audio FILE.")


def open_audio(name: str | Path, keep_channels: bool = False) -> Source:
    """Open what `--audio` names: a file, or `-` for standard input."""
    if name != "-":
        return FileSource(name, keep_channels)
    if sys.stdin is None or sys.stdin.isatty():
        raise UserError(f"--audio - needs {PIPE_FORMAT} piped into standard input.")
    return PipeSource(sys.stdin.buffer)


def read_blocks(path: str | Path, keep_channels: bool = False) -> Iterator[Block]:
    """Yield the blocks of a file, or of `-`."""
    source = open_audio(path, keep_channels)
    with contextlib.closing(source), contextlib.suppress(EndOfAudio):
        while True:
            if block := source.read(0.25):
                yield block


def read_all(path: str | Path) -> Samples:
    """Return a short file as one-dimensional mono at 16 kHz."""
    blocks = [block.samples[:, 0] for block in read_blocks(path)]
    return np.concatenate(blocks) if blocks else np.zeros(0, np.float32)
