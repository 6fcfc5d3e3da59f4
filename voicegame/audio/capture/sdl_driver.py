"""Steers SDL away from its PulseAudio driver, where there is another way to the same speakers.

That driver crashes the whole program when the server's last input or output is unplugged, because
it copies the name of the default device without checking that there is one.
"""

import os
import sys
from pathlib import Path

ALSA_SETTINGS = (Path("/etc/alsa/conf.d"), Path("/usr/share/alsa/alsa.conf.d"))
SOUND_SERVERS = ("*pulse*.conf", "*pipewire*.conf")


def choose_sdl_driver() -> None:
    """Call before SDL's audio starts. A driver that the user has named is left alone."""
    routed = any(any(folder.glob(name)) for folder in ALSA_SETTINGS for name in SOUND_SERVERS)
    if sys.platform == "linux" and routed and not os.environ.get("SDL_AUDIODRIVER"):
        os.environ["SDL_AUDIODRIVER"] = "alsa"
