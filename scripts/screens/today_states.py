"""A learner's first days of Today, on a moved clock."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from unittest.mock import patch

from voicegame.match.pacing import Phase
from voicegame.ui.screens.practice.screen import PracticeScreen

from .practice_states import answer, drill_on, next_card
from .stage import Stage

DAY = 86_400


def play_today(stage: Stage, knows: Callable[[str], bool]) -> list[str]:
    """From the practice menu, or from within the day's words, to their result. Returns them."""
    if isinstance(stage.app.screen, PracticeScreen):
        stage.click("Today")
        stage.key("space")
    while next_card(stage).phase is not Phase.OVER:
        answer(stage, knows(drill_on(stage).game.puzzle), after=0.3)
    stage.frame()
    return [attempt.card for attempt in drill_on(stage).attempts]


def states(stage: Stage) -> Iterator[str]:
    seen: Counter[str] = Counter()

    def knows(word: str) -> bool:
        """Short words at once, and long ones from the second time."""
        seen[word] += 1
        return len(word) < 10 or seen[word] > 1

    stage.stack.push(PracticeScreen(stage.evening, seed=1))
    yield "today-first"
    stage.click("Today")
    yield "today-ready"
    stage.key("space")
    answer(stage)
    answer(stage, right=False)
    yield "today-missed"
    answer(stage)
    yield "today-open"
    play_today(stage, knows)
    yield "today-result"
    stage.click("Done")
    yield "today-done"
    now = time.time
    for day in (1, 2):
        with patch.object(time, "time", lambda day=day: now() + day * DAY):
            stage.app.screen.enter()
            yield f"today-day-{day + 1}"
            if day == 1:
                play_today(stage, knows)
                stage.click("Done")
