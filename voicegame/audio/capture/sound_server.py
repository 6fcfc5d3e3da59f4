"""Asks Linux's sound server, PipeWire or PulseAudio, what lies behind ALSA's `default`."""

import contextlib

QUAD = {"front-left", "front-right", "rear-left", "rear-right"}


def default_channels() -> int:
    """4 for a laptop's array of four microphones, and else 2, into which all others convert."""
    try:
        import pulsectl
    except OSError:  # there is no libpulse, and so no server
        return 2
    with (
        contextlib.suppress(pulsectl.PulseError, pulsectl.PulseDisconnected),
        pulsectl.Pulse("voicegame", connect=False) as server,
    ):
        server.connect()  # given a timeout, pulsectl waits all of it
        if set(server.get_source_by_name("@DEFAULT_SOURCE@").channel_list) == QUAD:
            return len(QUAD)
    return 2
