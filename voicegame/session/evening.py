"""What lasts from one game to the next: the ears, the speakers, the settings and the party."""

from collections import deque
from dataclasses import replace
from typing import Any

from voicegame.audio.calibration.report import Calibration
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import CHILDRENS_TIMER
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match.seats import Options
from voicegame.match.words import known_part
from voicegame.phones.switch import Switch
from voicegame.rules.deck import Deck
from voicegame.session.ears import Ears, Task
from voicegame.session.host.host import Host
from voicegame.session.jobs import Jobs
from voicegame.session.party import WAYS, Party
from voicegame.session.preferences import Preferences
from voicegame.session.shelf import Shelf
from voicegame.session.speakers import Speakers
from voicegame.storage import background
from voicegame.storage.calibrations import load_calibration
from voicegame.storage.settings import Settings

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.7}


class Evening:
    """With audio as its clock it is silent, and stores nothing."""

    def __init__(self, ears: Ears, settings: Settings, sounds: Speakers | None = None) -> None:
        self.ears, self.sounds = ears, sounds or Speakers()
        self.host = Host(self.sounds, ears.now)
        self.audible = not ears.lockstep
        self.preferences = Preferences(settings, not ears.lockstep, self._follow_settings)
        self.phones = Switch(ears.now, self.keeps_records)
        self.jobs = Jobs()
        self.in_background = self.jobs.run
        self.party = Party(WAYS[settings.who])
        self.messages: deque[str] = deque(maxlen=8)  # for a view to show and remove
        self.listening: tuple[object, ...] | None = None  # None has the calibration read again
        self._room: Calibration | None = None
        self.shelf = Shelf(self.preferences, ears, self.jobs, self.tell)
        self._follow_settings()

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def keeps_records(self) -> bool:
        return self.preferences.keeps_records

    def now(self) -> float:
        """Seconds on the sample clock."""
        return self.ears.now()

    def tell(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)

    def change_settings(self, **changes: Any) -> None:
        self.preferences.change(**changes)

    def options(self, key: str, attended: bool = False, for_children: bool = False) -> Options:
        """An unattended table cannot pass, so its timers are never off."""
        settings, timer = self.settings, GAMES[key].round_seconds
        unattended = self.ears.lockstep and not attended
        seconds = timer(settings) or (timer(Settings()) if unattended else 0)
        return Options(
            round_seconds=seconds * (CHILDRENS_TIMER if for_children else 1),
            tie_window=settings.tie_window_ms / 1000,
            pace=PACES[settings.pace],
            unattended=unattended,
            forgiving=for_children,
            allowance=GAMES[key].allowance,
        )

    def deck(self) -> Deck:
        return self.shelf.deck()

    def listen_for(self, words: Vocabulary | None, channels: tuple[str | None, ...] = ()) -> None:
        """Give the listener its task. Cheap enough for every frame while nothing changes."""
        self.shelf.mind()
        model, device = self.ears.model, self.ears.device
        listening = words, channels, self.shelf.stand_ins, model, device
        if self.listening == listening:
            return
        if device and (self.listening is None or self.listening[-1] != device):
            self._room = load_calibration(device)
        self.listening = listening
        words = words and self.shelf.hearable(words)
        task = Task(known_part(words, model.knows), channels) if words and model else None
        if task and self._room:
            task = replace(task, call_db=self._room.call_db)
            self.sounds.delay = self._room.round_trip or 0.0
        self.ears.task = task if task and task.vocabulary.words else None

    def close(self) -> None:
        self.phones.turn_off()
        self.sounds.stop()
        self.ears.close()
        self.jobs.shutdown()
        background.retry(last_time=True)
        background.flush()

    def _follow_settings(self) -> None:
        settings = self.settings
        self.host.is_on = settings.host
        self.sounds.effects_volume = settings.effects_volume
        self.sounds.voice_volume = settings.voice_volume
