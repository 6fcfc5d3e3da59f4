"""Where each system keeps the switches that mend a microphone, and how it converts a file."""

import sys
from dataclasses import dataclass

FFMPEG = "ffmpeg -i {source} {target}"


@dataclass(frozen=True)
class Remedies:
    allow_access: str
    input_volume: str
    voice_processing: str
    convert_m4a: str = FFMPEG


BY_PLATFORM = {
    "darwin": Remedies(
        "allow microphone access for voicegame, or the terminal that starts it, in System "
        "Settings > Privacy & Security > Microphone, then start the game again",
        "System Settings > Sound > Input",
        # Not Mic Mode: macOS applies that only to programs that ask for its voice processing.
        "quit any noise filter such as Krisp, and in System Settings > Sound > Input pick the "
        "plain microphone and turn off noise reduction if it is offered",
        "afconvert -f WAVE -d LEI16 {source} {target}",
    ),
    "win32": Remedies(
        "allow microphone access for desktop apps in Settings > Privacy & security > Microphone",
        "Settings > System > Sound > Input",
        "turn off Audio enhancements in Settings > System > Sound, under your microphone",
    ),
    "linux": Remedies(
        "allow microphone access and pick the right input in the system's sound settings",
        "the system's sound settings, under Input",
        "turn off noise suppression and echo cancelling (EasyEffects, NoiseTorch), or pick the "
        "plain microphone as the input",
    ),
}


def remedies() -> Remedies:
    return BY_PLATFORM.get(sys.platform, BY_PLATFORM["linux"])
