"""The last few seconds of a stream, in memory that never grows."""

import numpy as np

from voicegame.hearing.dsp.layers import Floats


class Ring:
    """Rows numbered from the stream's start, of which at least the last `keep` can be read."""

    def __init__(self, keep: int, row: tuple[int, ...] = ()) -> None:
        self._keep = keep
        self._rows = np.zeros((2 * keep, *row), np.float32)
        self._first = 0
        self.end = 0

    def append(self, rows: Floats) -> None:
        """Add no more than `keep` rows."""
        used = self.end - self._first
        if used + len(rows) > len(self._rows):
            self._rows[: self._keep] = self._rows[used - self._keep : used]
            self._first, used = self.end - self._keep, self._keep
        self._rows[used : used + len(rows)] = rows
        self.end += len(rows)

    def read(self, first: int, end: int | None = None) -> Floats:
        """Return a view of those rows from `first` to before `end` that are still or yet here."""
        end = self.end if end is None else min(end, self.end)
        return self._rows[max(first - self._first, 0) : max(end - self._first, 0)]
