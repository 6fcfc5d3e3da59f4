"""Fetches the speech model from its makers or a mirror.

Not with pooch, which cannot be cancelled while a server is silent, trusts only certifi's
certificates, has no limit on size, and unpacks in place, so that a kill can leave half a file.
"""

import hashlib
import http.client
import os
import queue
import ssl
import threading
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

import certifi

from voicegame.errors import UserError
from voicegame.storage.model_archive import NAME, Cancelled, scratch_in, unpack

URL = f"https://alphacephei.com/vosk/models/{NAME}.zip"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
USUAL_BYTES = 41_000_000  # for the progress bar, until or unless the server gives the size
MOST_BYTES = 300_000_000
TIMEOUT = 20.0
BY_HAND = f"download {URL} yourself and put it in the game's models folder, or name it with --model"

Progress = Callable[[int, int], None]


def trusted_certificates() -> ssl.SSLContext:
    """The system's, for a school's proxy, and certifi's, for a Python that has none (macOS)."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _explain(url: str, error: Exception) -> UserError:
    reason = error.reason if type(error) is urllib.error.URLError else error
    if isinstance(reason, ssl.SSLCertVerificationError):
        cause = "its certificate is not trusted. Check this computer's date"
    elif isinstance(reason, urllib.error.HTTPError):
        cause = f"the server answered {reason.code}. Try again later"
    elif isinstance(reason, TimeoutError):
        cause = "the server stopped answering. Check the connection and start again"
    elif isinstance(reason, http.client.IncompleteRead):
        cause = "the download broke off. Check the connection and start again"
    else:
        detail = getattr(reason, "strerror", None) or reason
        cause = f"{detail}. Check the connection and start again"
    return UserError(f"Cannot download the speech model from {url}: {cause}, or {BY_HAND}.")


def _chunks(url: str) -> Iterator[tuple[bytes, int]]:
    """Yield each piece with the promised size of the whole, which is 0 if unknown."""
    request = urllib.request.Request(url, headers={"User-Agent": "voicegame"})
    with urllib.request.urlopen(request, timeout=TIMEOUT, context=trusted_certificates()) as reply:
        promised = int(reply.headers.get("Content-Length") or 0)
        received = 0
        while chunk := reply.read1(1 << 17):
            received += len(chunk)
            yield chunk, promised
        if received < promised:
            raise http.client.IncompleteRead(b"")


def _fetch(url: str, to: Path, progress: Progress, cancelled: Callable[[], bool]) -> str:
    """Return the SHA-256 of what was saved."""
    arrivals: queue.Queue[tuple[bytes, int] | Exception | None] = queue.Queue(maxsize=16)
    abandoned = threading.Event()

    def receive() -> None:
        try:
            for piece in _chunks(url):
                if abandoned.is_set():
                    return
                arrivals.put(piece)
        except Exception as error:
            arrivals.put(error)
        else:
            arrivals.put(None)

    # On a thread of its own, so that cancelling never waits for a server that has gone quiet.
    threading.Thread(target=receive, name="download", daemon=True).start()
    digest, received = hashlib.sha256(), 0
    try:
        with to.open("wb") as file:
            while not cancelled():
                try:
                    arrival = arrivals.get(timeout=0.1)
                except queue.Empty:
                    continue
                if arrival is None:
                    progress(received or 1, received or 1)
                    return digest.hexdigest()
                if isinstance(arrival, Exception):
                    raise _explain(url, arrival)
                chunk, promised = arrival
                received += len(chunk)
                if max(received, promised) > MOST_BYTES:
                    raise UserError(f"{url} is over {MOST_BYTES // 10**6} MB: not a small model.")
                digest.update(chunk)
                file.write(chunk)
                progress(received, promised or max(USUAL_BYTES, received + 1))
        raise Cancelled
    finally:
        abandoned.set()
        while not arrivals.empty():
            arrivals.get_nowait()


def _source() -> tuple[str, str]:
    """The address and the checksum to expect. A mirror is held to the makers' checksum too."""
    mirror = os.environ.get("VOICEGAME_MODEL_URL", "").strip()
    if not mirror:
        return URL, SHA256
    if not mirror.lower().startswith(("http://", "https://", "file://")):
        raise UserError(f"VOICEGAME_MODEL_URL must start with https://, not be {mirror!r}.")
    url, _, fragment = mirror.partition("#")
    if url.endswith("/"):
        url += f"{NAME}.zip"
    return url, urllib.parse.parse_qs(fragment).get("sha256", [SHA256])[0].lower()


def download(target: Path, progress: Progress, cancelled: Callable[[], bool]) -> Path:
    """Make `target` the model, or leave nothing and raise `UserError` (or `Cancelled`)."""
    url, expected = _source()
    try:
        with scratch_in(target.parent) as scratch:
            progress(0, USUAL_BYTES)
            found = _fetch(url, scratch / "model.zip", progress, cancelled)
            if found != expected:
                raise UserError(
                    f"The download from {url} has the wrong checksum (SHA-256 {found}), so it was "
                    f"thrown away. If this network has a sign-in page, sign in and start again, "
                    f"or {BY_HAND}."
                )
            return unpack(scratch / "model.zip", target, url, cancelled)
    except OSError as error:
        raise UserError(
            f"Cannot save the speech model in {target.parent}: {error.strerror}. "
            "Free some space, or set VOICEGAME_HOME to a folder that you can write to."
        ) from None
