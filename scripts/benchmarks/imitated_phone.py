"""A phone and its Wi-Fi, in simulated time. It does what the page does, without the HTTP."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.phones.directory import Directory
from voicegame.phones.feed import Feed
from voicegame.phones.messages import Reply, Status, Sync, View

PACKET = 640
MOST_WAITING = 8
SYNC_EVERY = 0.1
RETRY_AFTER = 0.05


@dataclass(frozen=True)
class Network:
    """Seconds each way, the share of requests that is lost, and each stall's start and end."""

    delay: float = 0.003
    jitter: float = 0.005
    loss: float = 0.0
    stalls: tuple[tuple[float, float], ...] = ()


class ImitatedPhone:
    """`delay` is its microphone's, in seconds. Its clocks run fast by the share `drift`."""

    def __init__(
        self,
        directory: Directory,
        network: Network,
        delay: float = 0.1,
        drift: float = 0,
        seed: int = 0,
    ) -> None:
        self.secret, self.view = f"{seed:032x}", View(Status(""))
        self.network, self._directory, self._delay, self._drift = network, directory, delay, drift
        self._gain = 1.0
        self._random = np.random.default_rng(seed)
        self._epoch = self._random.uniform(0, 1000)
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order, self._numbers = count(), count(1)
        self._actions: list[Any] = []
        self._echo: tuple[float, float] | None = None
        self._now = self._began = self._last_arrival = 0.0
        self._plan(0, self._tick)

    @property
    def feed(self) -> Feed | None:
        phone = self._directory.find(self.secret)
        return phone.feed if phone else None

    def run_until(self, now: float) -> None:
        while self._agenda and self._agenda[0][0] <= now:
            self._now, _, step = heapq.heappop(self._agenda)
            step()

    def touch(self, at: float, kind: Callable[..., object], *fields: str) -> None:
        def act() -> None:
            self._actions.append(kind(next(self._numbers), self._own_time, *fields))
            self._sync()

        self._plan(at, act)

    def record(self, at: float, sound: Samples, gain: float = 1.0) -> None:
        """From `at` on. `sound` is what reaches its microphone, on the laptop's clock."""
        self._began = at
        self._gain = gain
        self._plan(at, partial(self._capture, sound, 0))

    def alignment_error(self) -> float:
        """In seconds, of the last block that was mixed."""
        assert self.feed
        position = (self._now - self._began) * RATE * (1 + self._drift)
        return (self.feed.offset - (self._now * RATE - position)) / RATE

    @property
    def _own_time(self) -> float:
        return self._epoch + self._now * (1 + self._drift)

    def _plan(self, at: float, step: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (at, next(self._order), step))

    def _arrival(self, sent: float) -> float | None:
        network = self.network
        at = max([sent, *(end for start, end in network.stalls if start <= sent < end)])
        is_lost = self._random.random() < network.loss
        return None if is_lost else at + network.delay + self._random.exponential(network.jitter)

    def _tick(self) -> None:
        self._sync()
        self._plan(self._now + SYNC_EVERY, self._tick)

    def _sync(self) -> None:
        sync = Sync("visit", self._own_time, self._echo, tuple(self._actions))

        def serve() -> None:
            reply = self._directory.sync(self.secret, sync, self._now)
            if back := self._arrival(self._now):
                self._plan(back, partial(take, reply))

        def take(reply: Reply) -> None:
            self.view, self._echo = reply.view, (reply.now, self._own_time)
            self._actions = [action for action in self._actions if action not in sync.actions]

        if arrival := self._arrival(self._now):
            self._plan(arrival, serve)

    def _capture(self, sound: Samples, first: int) -> None:
        places = self._began * RATE + np.arange(first, first + PACKET) / (1 + self._drift)
        ready = places[-1] / RATE + self._delay

        def serve() -> None:
            near = np.arange(int(places[0]), int(places[-1]) + 2)
            pcm = np.interp(places, near, self._gain * sound[near]).clip(-1, 1) * 32767
            if phone := self._directory.find(self.secret):
                phone.feed = phone.feed or Feed()
                phone.feed.receive(1, first, pcm.round().astype("<i2").tobytes(), self._now)

        arrival = self._arrival(ready) or self._arrival(ready + RETRY_AFTER)
        if arrival and arrival - ready < self.network.delay + MOST_WAITING * PACKET / RATE:
            self._last_arrival = max(arrival, self._last_arrival)
            self._plan(self._last_arrival, serve)
        if places[-1] + 2 * PACKET < len(sound):
            self._plan(ready, partial(self._capture, sound, first + PACKET))
