"""Slow work, kept out of the frames."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

Result = TypeVar("Result")


class Jobs(ThreadPoolExecutor):
    """One thread. `finished` has what the main thread is to call."""

    def __init__(self) -> None:
        super().__init__(1, "jobs")
        self.finished: deque[Callable[[], object]] = deque()

    def run(self, job: Callable[[], Result], then: Callable[[Future[Result]], object]) -> None:
        """Run `job` off the main thread, and `then` on it, with the finished job."""
        future = self.submit(job)
        future.add_done_callback(lambda _: self.finished.append(partial(then, future)))
