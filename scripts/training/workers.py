"""Spreads the tables over the cores. Each has a seed of its own, so the result is the same."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

from voicegame.hearing.words.model import SpeechModel

Task = TypeVar("Task")
Result = TypeVar("Result")


def each(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(work, tasks))


@cache
def speech_model(folder: Path) -> SpeechModel:
    """Loaded once in each process."""
    return SpeechModel(folder)
