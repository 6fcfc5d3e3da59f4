"""Who may ask anything at all: the table's code, and the browsers that came in by an older one."""

import secrets
import time
from collections import deque

from voicegame.phones.limits import MOST_VISITORS

SECRET_BYTES = 16
OPEN_SECONDS = 1.0  # a page that is on show asks several times in this


class Door:
    """A browser is known by the secret in its cookie."""

    def __init__(self) -> None:
        self._codes = [secrets.token_urlsafe(SECRET_BYTES)]
        self._visitors: dict[str, float] = {}  # with the time of their page's last request
        self._removed: deque[str] = deque(maxlen=MOST_VISITORS)

    @property
    def code(self) -> str:
        return self._codes[-1]

    @property
    def has_open_pages(self) -> bool:
        lately = time.monotonic() - OPEN_SECONDS
        return any(asked_at > lately for asked_at in list(self._visitors.values()))

    def lets_in(self, code: str, secret: str, is_member: bool) -> bool:
        """An older code still serves a member, and a visitor who had opened the page."""
        codes = self._codes if is_member or secret in self._visitors else [self.code]
        return code.isascii() and any(secrets.compare_digest(code, each) for each in codes)

    def removed(self, secret: str) -> bool:
        return secret in self._removed

    def shut_out(self, secret: str) -> None:
        """The code changes, or that browser could come straight back under another cookie."""
        self._codes.append(secrets.token_urlsafe(SECRET_BYTES))
        self._visitors.pop(secret, None)
        self._removed.append(secret)

    def note_visit(self, secret: str) -> None:
        self._note(secret, float("-inf"))

    def note_open(self, secret: str) -> None:
        self._note(secret, time.monotonic())

    note_closed = note_visit

    def _note(self, secret: str, asked_at: float) -> None:
        self._visitors.pop(secret, None)
        self._visitors[secret] = asked_at
        for oldest in list(self._visitors)[:-MOST_VISITORS]:
            self._visitors.pop(oldest, None)
