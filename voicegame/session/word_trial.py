"""What a card's word does with sound: it is heard, tried aloud, and recorded."""

from voicegame.games.wording import Caption
from voicegame.hearing.calls import Heard
from voicegame.match.homophones import same_sounds
from voicegame.match.pacing import ROOM_ECHO
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.session.narration import word_in
from voicegame.storage.takes import delete_take, load_take, save_take

RECORD_SECONDS = 3.0
AFTER_THE_CLICK = 0.25


class WordTrial:
    """`caption` says what is going on, or how it went."""

    def __init__(self, evening: Evening, word: str) -> None:
        self.evening, self.word = evening, word
        self.has_take = load_take(word) is not None
        self.caption: Caption | None = None
        self._listening_from: float | None = None
        self._recording_from: float | None = None
        self._quiet_at = 0.0

    def say(self) -> None:
        self._recording_from = None
        self.caption = self.caption if self._listening_from is not None else None
        if seconds := self.evening.sounds.say(self.word):
            self._quiet_at = self.evening.now() + seconds + ROOM_ECHO
        elif not self.evening.settings.voice_volume:
            self.caption = Caption("The voice is off", "Turn it up in the settings.", "mute")

    def listen(self) -> None:
        self._listening_from, self._recording_from = self.evening.now(), None
        self.caption = Caption("Shout the word now", icon="megaphone")

    def hear(self, heard: Heard, deck: Deck) -> None:
        if self._listening_from is None:
            return
        since = max(self._listening_from, self._quiet_at)  # the game's voice must not pass the test
        words = [call.word for call in heard.calls if call.start >= since]
        advice = "Try again, or choose another spelling to listen for."
        if any(self.word in same_sounds(deck).get(word, ()) for word in words):
            self.caption, self._listening_from = Caption("I heard it!", icon="tick"), None
        elif words:
            self.caption = Caption(f"I heard “{deck.written(words[0])}”", advice, "question")
        elif any(not shout.understood and shout.start >= since for shout in heard.shouts):
            self.caption = Caption("I didn't catch that", advice, "question")

    def record(self) -> None:
        self.evening.sounds.stop()
        self._listening_from, self._recording_from = None, self.evening.now() + AFTER_THE_CLICK
        self.caption = Caption("Recording: say the word once", icon="microphone")

    def update(self) -> None:
        start = self._recording_from
        if start is None or self.evening.now() < start + RECORD_SECONDS:
            return
        self._recording_from = None
        take = word_in(self.evening.ears.recent(start, start + RECORD_SECONDS))
        if take is None:
            self.caption = Caption("I heard nothing", "Come closer, and record again.", "question")
        elif save_take(self.word, take):
            self.has_take = True
            self.say()
            self.caption = Caption("Recorded", "It is stored on this computer only.", "tick")
        else:
            self.caption = Caption("The recording could not be saved", icon="warning")

    def delete(self) -> None:
        if delete_take(self.word):
            self.has_take, self.caption = False, Caption("The recording is deleted", icon="tick")
