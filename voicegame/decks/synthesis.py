"""Says any word, and gives its sounds, with eSpeak NG. Any thread."""

import atexit
import ctypes
import locale
import os
import shutil
import sys
import tempfile
import threading
from functools import cache

import espeakng_loader
import numpy as np
import soxr

from voicegame.audio.blocks import Samples
from voicegame.errors import UserError

_VOICE = b"gmw/en-US+f3"  # by its file: on Windows, the search by name fails in "Jürgen"
_WORDS_A_MINUTE = 135
_PEAK = 0.5  # as the calm clips have
_SILENCE = 0.004
_LONGEST_PATH = 120  # bytes: it holds 159, and adds the names of its files
# From speak_lib.h.
_SYNCHRONOUS, _DONT_EXIT, _RATE_PARAMETER, _UTF8, _IPA = 2, 0x8000, 1, 1, 2

_lock = threading.Lock()  # the library has one state
_pieces: list[bytes] = []


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)  # type: ignore[untyped-decorator]
def _collect(samples: int | None, count: int, _events: int | None) -> int:
    if samples and count > 0:
        _pieces.append(ctypes.string_at(samples, 2 * count))
    return 0


def _short_path(folder: str) -> str:
    """The folder, or a link to it if the library would cut its path short.

    A Mac runs a downloaded app from such a path.
    """
    if sys.platform == "win32" or len(os.fsencode(folder)) <= _LONGEST_PATH:
        return folder
    scratch = tempfile.mkdtemp(prefix="voicegame-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    link = os.path.join(scratch, "espeak-ng-data")
    os.symlink(folder, link)
    return link


@cache
def _engine() -> tuple[ctypes.CDLL, int]:
    """The library and its sample rate."""
    try:
        library = ctypes.CDLL(espeakng_loader.get_library_path())
        if sys.platform == "win32":
            # It turns to UTF-8 itself, but only after it has looked for its data in the code page.
            locale.setlocale(locale.LC_CTYPE, ".UTF-8")
        data = os.fsencode(_short_path(espeakng_loader.get_data_path()))
        rate = library.espeak_Initialize(_SYNCHRONOUS, 0, data, _DONT_EXIT)
        if rate <= 0 or library.espeak_SetVoiceByName(_VOICE):
            raise OSError("its data cannot be read")
    except (OSError, RuntimeError, locale.Error) as error:
        cure = "Install the game again, in a folder with a short, plain name"
        if sys.platform == "darwin":
            cure = "It needs macOS 14, or 13.7 on an Intel Mac. Update macOS"
        raise UserError(
            f"The voice for your own words cannot start ({error}). {cure}, or record the words "
            "under Decks."
        ) from error
    library.espeak_SetSynthCallback(_collect)
    library.espeak_SetParameter(_RATE_PARAMETER, _WORDS_A_MINUTE, 0)
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library, rate


def synthesise(text: str, rate: int) -> Samples | None:
    """Mono with no silence around it, or None if nothing is to be said. Raises `UserError`."""
    data = text.encode(errors="ignore")
    with _lock:
        library, own_rate = _engine()
        _pieces.clear()
        library.espeak_Synth(data, ctypes.c_size_t(len(data) + 1), 0, 1, 0, _UTF8, None, None)
        samples = np.frombuffer(b"".join(_pieces), np.int16).astype(np.float32) / 32768
    loud = np.flatnonzero(np.abs(samples) > _SILENCE)
    if not len(loud):
        return None
    samples = samples[loud[0] : loud[-1] + 1] * (_PEAK / np.abs(samples).max())
    return np.asarray(soxr.resample(samples, own_rate, rate), dtype=np.float32)


def phonemes(word: str) -> list[str]:
    """In the International Phonetic Alphabet, with marks of stress. Raises `UserError`."""
    text = ctypes.c_char_p(word.encode(errors="ignore"))
    with _lock:
        found = _engine()[0].espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _IPA | ord(" ") << 8)
    return str((found or b"").decode(errors="ignore")).split()
