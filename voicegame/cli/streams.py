"""Makes standard output and error safe to print to, whatever they are attached to."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from voicegame.errors import UserError

READER_GONE = (errno.EPIPE, errno.EINVAL)  # the second is Windows' word for it


class _Guarded:
    """A stream that tells `on_failure` of its first failure, and then takes anything."""

    def __init__(self, stream: TextIO, on_failure: Callable[[OSError], None]) -> None:
        self._stream, self._on_failure = stream, on_failure

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._watched():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._watched():
            self._stream.flush()

    @contextlib.contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes once more at exit, and must find somewhere to write.
            with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._on_failure(error)


def _stop(error: OSError) -> None:
    if error.errno in READER_GONE:
        raise BrokenPipeError from None
    raise UserError(
        f"Cannot write to standard output: {error.strerror}. Free some space, or send it elsewhere."
    ) from None


@contextlib.contextmanager
def guarded_streams() -> Iterator[None]:
    """Printing raises `BrokenPipeError` if the reader has gone, and else only `UserError`.

    What goes to a stream that was never open, as in a program with no console, is dropped.
    """
    with contextlib.ExitStack() as stack:
        out, err = (
            stream or stack.enter_context(open(os.devnull, "w", encoding="utf-8", errors="replace"))
            for stream in (sys.stdout, sys.stderr)
        )
        if isinstance(out, io.TextIOWrapper):
            out.reconfigure(errors="replace")  # a name that the terminal lacks is no crash
        stack.enter_context(contextlib.redirect_stdout(_Guarded(out, _stop)))
        stack.enter_context(contextlib.redirect_stderr(_Guarded(err, lambda _: None)))
        yield
