"""Pauses play while the microphone is away, and carries on when it is back."""

from voicegame.match.pacing import Pause, Phase
from voicegame.match.play import Play

SOUND_IS_BACK = 1.0  # seconds, so that a loose plug does not start and stop the game


class MicrophoneWatch:
    def __init__(self) -> None:
        self._interrupted_at = float("-inf")

    def update(self, play: Play, interrupted: bool) -> None:
        steady = play.now - self._interrupted_at > SOUND_IS_BACK
        if interrupted:
            if steady:  # once only: the players may choose to go on with keys
                play.pause(Pause.MICROPHONE)
            self._interrupted_at = play.now
        elif steady and play.phase is Phase.PAUSED and play.paused_for is Pause.MICROPHONE:
            play.ready()
