"""Opens the window and gives it ears, for the commands that need one."""

import sys
import threading
from collections.abc import Callable

from voicegame.audio.capture.microphone import Microphone
from voicegame.cli.model import load_model
from voicegame.errors import UserError
from voicegame.hearing.words.model import SpeechModel
from voicegame.session.ears import Ears, LiveEars
from voicegame.session.evening import Evening
from voicegame.storage import notices
from voicegame.storage.model import find_model, obtain_model
from voicegame.storage.settings import Settings
from voicegame.ui.app import App
from voicegame.ui.sound.sounds import Sounds
from voicegame.ui.window import Window, require_display

# How long the listener may keep the interpreter from a frame. Python's 5 ms add up to dropped ones.
TURN_SECONDS = 0.001
FIRST_FRAME_SECONDS = 1.0


def open_app(ears: Ears, settings: Settings) -> App:
    try:
        return App(Window(), Evening(ears, settings, Sounds()))
    except UserError:
        ears.close()
        raise


def open_live_app(
    model: str | None,
    device: str | None,
    settings: Settings,
    channels: int = 0,
    loaded: SpeechModel | None = None,
) -> App:
    """The window is up at once; unless already `loaded`, the model is fetched behind it."""
    require_display()
    sys.setswitchinterval(TURN_SECONDS)
    if model:
        find_model(model)  # a mistake on the command line is answered on the command line

    is_up = threading.Event()
    if loaded:
        is_up.set()

    def load(progress: Callable[[int, int], None], cancelled: Callable[[], bool]) -> SpeechModel:
        is_up.wait(FIRST_FRAME_SECONDS)  # loading would take turns with the window
        return loaded or load_model(obtain_model(model, progress, cancelled))

    try:
        microphone = Microphone(device or settings.device, channels)
    except UserError:
        if device:
            raise
        notices.post(f"{settings.device} is not plugged in, so the usual microphone is used.")
        microphone = Microphone(None, channels)
    app = open_app(LiveEars(microphone, load), settings)
    app.on_first_frame = is_up.set
    return app
