"""The microphone as a source that never fails and never ends.

The driver's thread copies and stamps chunks into bounded queues. A keeper thread opens, watches and
reopens the device, since any of that can block. The reading thread makes the blocks.
"""

import contextlib
import threading
import time
from collections import deque
from dataclasses import dataclass, field, replace
from functools import cached_property

from voicegame.audio.blocks import Block, Samples
from voicegame.audio.capture.assembly import Assembler
from voicegame.audio.capture.backend import CHUNK_SECONDS, Backend, Device, DeviceError, Stream
from voicegame.audio.capture.clock import Chunk, Placer, SampleClock
from voicegame.audio.capture.devices import choose, system_backend
from voicegame.audio.capture.health import Health
from voicegame.audio.levels import meter_level
from voicegame.audio.remedies import remedies
from voicegame.errors import UserError

QUEUE_SECONDS = 5.0
MOST_CHANNELS = 8
OTHER_RATES = (48_000, 44_100, 16_000)
TICK = 0.1
STALL = 1.5
FIRST_SOUND = 4.0  # a Bluetooth headset takes seconds to start
RETRY = 1.0
RETRY_SLOWLY = 10.0  # each look for devices costs PortAudio 30 ms and leaks 14 kB
QUICK_RETRIES = 120
SLEEP = 5.0

NO_MICROPHONE = "No microphone was found. Plug one in, or turn it on in the sound settings."
LOST = "The microphone has stopped. Plug it in again, or pick another one."
SLEPT = "The computer was asleep. Waiting for the microphone."
MUTED = "The microphone has gone silent. Turn off its mute switch or key."
ONE_CHANNEL = (
    "This microphone has only one channel of sound, so players cannot have one each. Set it to "
    "stereo in the sound settings, or tell the players apart by voice."
)


@dataclass(frozen=True, eq=False)
class _Wish:
    name: str | None
    settled: threading.Event = field(default_factory=threading.Event)


@dataclass
class _Metered:
    samples: Samples

    @cached_property
    def level(self) -> float:
        return meter_level(self.samples)


class Microphone:
    """`device` is a number or part of a name; only one that matches nothing raises `UserError`.

    Its channels stay apart. `owned` is how many of them the players need one each. All but `read`
    is for any thread. `devices` is the list as last seen.
    """

    def __init__(
        self, device: str | None = None, owned: int = 0, backend: Backend | None = None
    ) -> None:
        self._backend = backend
        self.devices: list[Device] = []
        if device:
            with contextlib.suppress(DeviceError):
                self.devices = (backend or system_backend()).devices()
            device = choose(self.devices, device).name
        self.name = device or "default"
        self.channels = 1
        self.rate = 0
        self.interface = ""
        self.overflows = 0
        self._wish = self._granted = _Wish(device)
        self._owned = owned
        self._clock = SampleClock(time.perf_counter())
        self._assembler = Assembler()
        self._health = Health()
        most = round(QUEUE_SECONDS / CHUNK_SECONDS)
        self._for_reader: deque[Chunk] = deque(maxlen=most)
        self._for_keeper: deque[Chunk] = deque(maxlen=most)
        self._for_meter: deque[_Metered] = deque(maxlen=4)
        self._stream: Stream | None = None
        self._fault: str | None = None
        self._has_worked = False
        self._fall_back = False
        self._deliveries = self._failures = 0
        self._opened_at = self._delivered_at = time.perf_counter()
        self._watched_at = time.time()
        self._arrived, self._closing = threading.Event(), threading.Event()
        self._keeper = threading.Thread(target=self._keep, name="microphone", daemon=True)
        self._keeper.start()
        if owned:
            self.wait_until_open(2)  # so that `channels` is known

    @property
    def choice(self) -> str | None:
        """The name of the device that was asked for; None follows the system's default."""
        return self._wish.name

    @property
    def trouble(self) -> str | None:
        """What is wrong and how to mend it; None while sound flows."""
        if self._overslept():
            return SLEPT
        if self._fault:
            return self._fault
        if self._health.muted:
            return MUTED
        if self._health.silent_from_start:
            return f"The microphone gives only silence. Unmute it, or {remedies().allow_access}."
        copies = self._health.channels_are_copies or (self.channels == 1 and self._deliveries)
        return ONE_CHANNEL if self._owned > 1 and copies else None

    @property
    def interrupted(self) -> bool:
        """Whether a game should pause: a microphone that worked is gone, stalled or muted."""
        return self._has_worked and (self._overslept() or bool(self._fault) or self._health.muted)

    @property
    def level(self) -> float:
        """For a meter, from 0 to 1."""
        if time.perf_counter() - self._delivered_at > STALL:
            return 0.0
        return max((each.level for each in self._for_meter.copy()), default=0.0)

    def time_at(self, counter: float) -> float:
        """Seconds on the sample clock for a value of `time.perf_counter`."""
        return self._clock.time_at(counter)

    def wait_until_open(self, timeout: float) -> bool:
        """Wait for the first sound or the first failure, and say whether sound flows."""
        return self._wish.settled.wait(timeout) and not self._fault

    def switch(self, device: str | None) -> None:
        """Look for devices afresh and change to one, on the same time line. Returns at once."""
        with contextlib.suppress(UserError):  # then `trouble` soon says that it is missing
            device = choose(self.devices, device).name if device else None
        self._wish = _Wish(device)

    def keep_apart(self, channels: int) -> None:
        self._owned = channels
        if self.channels < channels:
            self.switch(self.name if self.devices else None)

    def read(self, timeout: float) -> Block | None:
        deadline = time.perf_counter() + timeout
        while True:
            self._arrived.clear()
            while (block := self._assembler.take()) is None and self._for_reader:
                self._assembler.add(self._for_reader.popleft())
            now = time.perf_counter()
            # An open stream may only be late, so its sound is waited for until the keeper gives up.
            patience = STALL + 5 * TICK if self._stream and self._deliveries else 0
            block = block or self._assembler.silence(self.time_at(now) - patience, self.channels)
            if block or now >= deadline:
                return block
            self._arrived.wait(min(deadline - now, CHUNK_SECONDS))

    def close(self) -> None:
        self._closing.set()
        self._keeper.join(timeout=2)

    def _overslept(self) -> bool:
        # Only the wall clock runs on through sleep on every system.
        return self._stream is not None and time.time() - self._watched_at > SLEEP

    def _keep(self) -> None:
        pause = 0.0
        while not self._closing.wait(pause):
            try:
                self._watch()
            except Exception as error:  # whatever a driver throws must reach the screen
                self._fail(f"The microphone failed ({error}). Plug it in again, or pick another.")
            pause = TICK
        self._shut()

    def _watch(self) -> None:
        while self._for_keeper:
            chunk = self._for_keeper.popleft()
            self._health.add(chunk.samples, chunk.end - chunk.start)
        now = time.perf_counter()
        if self._wish is not self._granted:
            self._shut()
            self._granted, self._health, self._fall_back = self._wish, Health(), False
            self._open()
        elif self._stream is None:
            pause = RETRY if self._failures < QUICK_RETRIES else RETRY_SLOWLY
            if not self._fault or now - self._opened_at >= pause:
                self._open()
        elif self._overslept():
            self._fail(SLEPT)
        elif not self._stream.alive or self._stalled():
            if not self._deliveries:  # it opened, but never worked: try the other way to it
                self._fall_back = not self._fall_back
            self._fail(LOST)
        elif self._health.muted and now - self._opened_at >= RETRY_SLOWLY:
            self._shut()  # the system may have moved the stream to a dummy device
        elif self._deliveries:
            self._fault, self._has_worked, self._failures = None, True, 0
            self._granted.settled.set()
        self._watched_at = time.time()

    def _stalled(self) -> bool:
        last = self._delivered_at
        if time.perf_counter() - last <= (STALL if self._deliveries else FIRST_SOUND):
            return False
        time.sleep(TICK)  # if the whole program was held up, the driver has not had its turn yet
        return last == self._delivered_at

    def _fail(self, message: str) -> None:
        self._fault, self._opened_at = message, time.perf_counter()
        self._failures += 1
        self._granted.settled.set()
        self._shut()

    def _shut(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()
        self._for_meter.clear()

    def _open(self) -> None:
        backend = self._backend or system_backend()
        self.devices = backend.devices()
        name = self._granted.name
        usual = sorted(self.devices, key=lambda device: not device.is_default)
        device = next((device for device in usual if name in (None, device.name)), None)
        if device is None:
            missing = f"The microphone {name} is not there. Plug it in, or pick another one."
            return self._fail(missing if name else LOST if self._has_worked else NO_MICROPHONE)
        ways = [device, *filter(None, [device.fallback])]
        refusals = []
        for way in reversed(ways) if self._fall_back else ways:
            # A virtual device offers any number of channels.
            most = max(way.real_channels, self._owned) if way.virtual else MOST_CHANNELS
            for channels in dict.fromkeys((min(way.channels, most), 1)):
                for rate in dict.fromkeys((way.rate, *OTHER_RATES)):
                    try:
                        return self._start(backend, replace(way, name=device.name), rate, channels)
                    except DeviceError as error:
                        refusals.append(error)
        self._fail(
            f"The microphone {device.name} cannot be opened ({refusals[0]}). Plug it in again, "
            f"close other programs that use it, or {remedies().allow_access}."
        )

    def _start(self, backend: Backend, device: Device, rate: int, channels: int) -> None:
        placer = Placer(self._clock, rate)

        def deliver(samples: Samples, overflowed: bool) -> None:
            if not len(samples):
                return
            self._delivered_at = now = time.perf_counter()
            self._deliveries += 1
            self.overflows += overflowed
            self._for_meter.append(_Metered(samples))
            for chunk in placer.place(samples, now, overflowed):
                self._for_reader.append(chunk)
                self._for_keeper.append(chunk)
            self._arrived.set()

        stream = backend.open(device, rate, channels, deliver)
        placer.latency, self._deliveries = stream.latency, 0
        try:
            stream.start()
        except DeviceError:
            stream.close()
            raise
        self.name, self.rate, self.interface = device.name, rate, device.interface
        self.channels = channels
        self._opened_at = self._delivered_at = time.perf_counter()
        self._watched_at = time.time()
        self._stream = stream
