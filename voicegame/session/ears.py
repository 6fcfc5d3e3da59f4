"""The listener as a game uses it: live on its own thread, or in step with a file or a pipe."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, EndOfAudio, Samples, Source
from voicegame.audio.capture.microphone import Microphone
from voicegame.audio.conditioning import mono
from voicegame.audio.levels import meter_level
from voicegame.errors import UserError
from voicegame.hearing.calls import Heard
from voicegame.hearing.pace import Pace
from voicegame.hearing.speakers.table import NO_GUESSES, Guesses, Voices, fit_voices
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.model import SpeechModel
from voicegame.phones.mixer import Mixer

if TYPE_CHECKING:
    from voicegame.hearing.listener import Listener

MEMORY_SECONDS = 40  # of sound, kept for playback and never written anywhere
RETRY_SECONDS = 3.0
READ_SECONDS = 0.02

VoiceSamples = Mapping[str, Sequence[Voiceprint]]
LoadModel = Callable[[Callable[[int, int], None], Callable[[], bool]], SpeechModel]


@dataclass(frozen=True)
class Task:
    """What to listen for, whose channel is whose, and what calibration knows of the room."""

    vocabulary: Vocabulary
    channel_players: tuple[str | None, ...] = ()
    call_db: float | None = None
    phones: int = 0


class Ears:
    """What both kinds share. `task` may be set at any time; with None nothing is recognised."""

    lockstep = False

    def __init__(self, source: Source, model: SpeechModel | None) -> None:
        self.source, self.model = source, model
        self.task: Task | None = None
        self.ended = False
        self.mixer = Mixer()  # only the listener is given the phones' sound
        self.download: float | None = None  # the share of the model that has arrived, meanwhile
        self._voices: Voices | None = None
        self._listener: Listener | None = None
        self._pace = Pace(yields=not self.lockstep)
        self._given: tuple[Task, Voices | None] | None = None
        self._memory: deque[Block] = deque(maxlen=MEMORY_SECONDS * RATE // BLOCK_FRAMES)

    @property
    def device(self) -> str:
        return ""

    @property
    def trouble(self) -> str | None:
        """Why nothing can be heard, and how to mend it."""
        return None

    @property
    def interrupted(self) -> bool:
        """Whether hearing that worked has stopped, so that a game should pause."""
        return False

    @property
    def deaf(self) -> bool:
        """Whether there is no model or no microphone. Other trouble may pass with a shout."""
        return self.trouble is not None

    @property
    def can_hear(self) -> bool:
        return self.model is not None and not self.deaf

    @property
    def level(self) -> float:
        return meter_level(self._memory[-1].samples) if self._memory else 0.0

    def now(self) -> float:
        return self._memory[-1].end if self._memory else 0.0

    def teach(self, samples: VoiceSamples, guesses: Guesses = NO_GUESSES) -> None:
        """Replace everything that is known of the players' voices."""
        self._voices = fit_voices(samples, guesses) if any(samples.values()) else None

    def recent(self, start: float, end: float) -> Samples:
        """The mono sound between two times, as far as it is still in memory."""
        blocks = [block for block in self._memory.copy() if block.end > start and block.start < end]
        parts = [mono(block.samples) for block in blocks]
        return np.concatenate(parts) if parts else np.zeros(0, np.float32)

    def keep_apart(self, channels: int) -> None:
        """Say how many of a microphone's channels the players need one each."""

    def poll(self) -> Iterator[Heard]:
        raise NotImplementedError

    def close(self) -> None:
        self.source.close()

    def _hear(self, block: Block) -> Heard:
        task, voices = self.task, self._voices
        if task is None or self.model is None:
            return Heard(block.end, block.end)
        owners = self.mixer.players(task.channel_players)
        task = replace(task, channel_players=owners, phones=self.mixer.phones)
        given, given_voices = self._given or (None, None)
        if not self._listener or not given or replace(given, vocabulary=task.vocabulary) != task:
            from voicegame.hearing.listener import Listener  # the menu does not wait for it

            self._listener = Listener(
                self.model,
                task.vocabulary,
                voices,
                task.channel_players,
                task.call_db,
                task.phones,
            )
        else:
            if given.vocabulary != task.vocabulary:
                self._listener.set_vocabulary(task.vocabulary)
            if given_voices is not voices:
                self._listener.set_voices(voices)
        self._given = task, voices
        return self._pace.feed(self._listener, block)


class LockstepEars(Ears):
    """The audio is the clock: the next block is read only when the last has been dealt with."""

    lockstep = True

    def poll(self) -> Iterator[Heard]:
        """Yield a report for each block, until the source has none at hand."""
        while not self.ended:
            try:
                block = self.source.read(READ_SECONDS)
            except EndOfAudio:
                self.ended = True
                yield from map(self._hear, self.mixer.flush())
                if self._listener:
                    yield self._listener.finish()
                return
            if block is None:
                return
            self._memory.append(block)
            yield from map(self._hear, self.mixer.push(block))


class LiveEars(Ears):
    """Listens on a worker thread. The model loads, and voices are fitted, on others."""

    def __init__(self, source: Microphone, load_model: LoadModel) -> None:
        super().__init__(source, None)
        self.microphone = source
        self.on_block: Callable[[Block], None] | None = None  # runs on the worker thread
        self._load_model = load_model
        self._reports: deque[Heard] = deque(maxlen=self._memory.maxlen)
        self._model_trouble: str | None = None
        self._fault: str | None = None
        self._retry_at = 0.0
        self._newest_samples: VoiceSamples = {}
        self._fitter = ThreadPoolExecutor(1, "voices")
        self._closing = threading.Event()
        self._worker = threading.Thread(target=self._listen, name="listener", daemon=True)
        self._worker.start()
        self._loader = self._start_loader()

    @property
    def device(self) -> str:
        return self.microphone.name

    @property
    def trouble(self) -> str | None:
        return self._model_trouble or self._fault or self.microphone.trouble or self._pace.trouble

    @property
    def deaf(self) -> bool:
        no_sound = self.microphone.trouble and not self.microphone.wait_until_open(0)
        return self.model_failed or self.interrupted or bool(no_sound)

    @property
    def model_failed(self) -> bool:
        return self._model_trouble is not None

    @property
    def interrupted(self) -> bool:
        return self.model is not None and (self.microphone.interrupted or self._fault is not None)

    @property
    def level(self) -> float:
        return self.microphone.level

    def now(self) -> float:
        return self.microphone.time_at(time.perf_counter())

    def teach(self, samples: VoiceSamples, guesses: Guesses = NO_GUESSES) -> None:
        self._newest_samples = samples
        self._fitter.submit(self._fit, samples, guesses)

    def poll(self) -> Iterator[Heard]:
        while self._reports:
            yield self._reports.popleft()

    def keep_apart(self, channels: int) -> None:
        self.microphone.keep_apart(channels)

    def retry_model(self) -> None:
        if self.model is None and not self._loader.is_alive():
            self._model_trouble = None
            self._loader = self._start_loader()

    def close(self) -> None:
        self._closing.set()
        self._fitter.shutdown(cancel_futures=True)
        self._worker.join(2)
        self._loader.join(3)  # a cancelled download clears up after itself
        super().close()

    def _start_loader(self) -> threading.Thread:
        loader = threading.Thread(target=self._load, name="model", daemon=True)
        loader.start()
        return loader

    def _load(self) -> None:
        def progress(done: int, total: int) -> None:
            self.download = done / total if total else 0.0

        try:
            self.model = self._load_model(progress, self._closing.is_set)
        except UserError as error:
            self._model_trouble = str(error)
        except Exception as error:
            self._model_trouble = _unexpected("The speech model could not be loaded", error)
        self.download = None

    def _fit(self, samples: VoiceSamples, guesses: Guesses) -> None:
        try:
            if samples is self._newest_samples:
                super().teach(samples, guesses)
        except Exception as error:
            self._fail("The voices could not be learned", error)

    def _listen(self) -> None:
        while not self._closing.is_set():
            try:
                if block := self.source.read(READ_SECONDS):
                    self._memory.append(block)
                    if on_block := self.on_block:
                        on_block(block)
                    for mixed in self.mixer.push(block):
                        self._reports.append(self._hear_unless_failing(mixed))
            except Exception as error:  # it must reach the screen, and keys must go on working
                self._fail("Listening failed", error)
                self._closing.wait(READ_SECONDS)

    def _hear_unless_failing(self, block: Block) -> Heard:
        if time.monotonic() < self._retry_at:
            return Heard(block.end, block.end)
        heard = self._hear(block)
        self._fault = None
        return heard

    def _fail(self, what: str, error: Exception) -> None:
        self._fault = str(error) if isinstance(error, UserError) else _unexpected(what, error)
        self._given, self._retry_at = None, time.monotonic() + RETRY_SECONDS


def _unexpected(what: str, error: Exception) -> str:
    return f'{what} ({type(error).__name__}: {error}). Run "voicegame doctor" and report it.'
