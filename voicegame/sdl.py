"""The SDL library inside pygame, for the few calls that pygame lacks."""

import ctypes
import importlib
import sys


def load_sdl() -> ctypes.CDLL:
    """Returns the very SDL that pygame has loaded. Calls into it release the GIL."""
    base = importlib.import_module("pygame.base")
    # Except on Windows, a symbol looked up in a module is found in the libraries that it links.
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else base.__file__)
