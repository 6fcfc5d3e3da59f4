"""Practice: the drills, the bots, learning the words, and progress."""

import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from voicegame.decks.reading import load_deck
from voicegame.match.pacing import Phase
from voicegame.match.practice.drill import Drill
from voicegame.match.words import SIGNS
from voicegame.rules.checkout import COLOUR_TRAPS, NONE_FITS, OBJECT_TRAPS, SEVERAL_FIT
from voicegame.storage import records
from voicegame.storage.profiles import Profile, new_profile, save_profile
from voicegame.ui.screens.practice.drill import DrillScreen
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.screens.practice.screen import PracticeScreen

from .stage import Stage
from .table_states import LONG_NAMES

DAYS, ROUNDS_A_DAY = 20, 25
OLD_DAYS = 4  # before there were points


def drill_on(stage: Stage) -> Drill:
    assert isinstance(stage.app.screen, DrillScreen), stage.texts
    return stage.app.screen.drill


def next_card(stage: Stage) -> Drill:
    drill = drill_on(stage)
    stage.wait_until(lambda: drill.phase in (Phase.OPEN, Phase.OVER))
    return drill


def answer(stage: Stage, right: bool = True, after: float = 1.0) -> None:
    """Wait for a card, and call `after` seconds from its reveal."""
    drill = next_card(stage)
    answered = len(drill.attempts)
    harmless = (*drill.game.answers, drill.last and drill.last.card)
    wrong = [word for word in drill.game.choices if word not in harmless]
    stage.call((drill.game.answers if right else wrong)[0], after=after)
    stage.wait_until(lambda: len(drill.attempts) > answered or drill.phase is not Phase.OPEN)
    stage.ears.calls.clear()


def with_a_history(name: str, seed: int = 1) -> Profile:
    """A player who has got better over some weeks."""
    player = new_profile(name, SIGNS[-seed])
    chance = Random(seed)
    save_profile(player)
    kinds = {
        "tomate": [item.word for item in load_deck("farm").items[::4]],
        "checkout": [SEVERAL_FIT, COLOUR_TRAPS, OBJECT_TRAPS, NONE_FITS],
    }
    rounds = []
    for game, cards in kinds.items():
        for day in range(DAYS):
            at = time.time() - (DAYS - day) * 86_400
            level = 3 + day // 4 if game == "tomate" else 1 + day // 7
            mode, streak = "party" if day == DAYS - 2 else records.DRILL, 0
            for _ in range(ROUNDS_A_DAY):
                at += 0.001  # rounds of the same moment would be read in any order
                right = chance.random() < 0.55 + day / 55
                streak = streak + 1 if right else 0
                seconds = (2.6 - day / 16) * chance.lognormvariate(0, 0.25)
                card = chance.choice(cards)
                result = records.Result.RIGHT if right else records.Result.WRONG
                rounds.append(
                    records.Round(player.id, game, mode, level, card, result, seconds, at, streak)
                )
            run = records.Run(player.id, game, at, level, 4 + day // 5, level)
            if day > OLD_DAYS:
                course = tuple((2.0 * n, (90 + 9 * day - 25 * seed) * n) for n in range(1, 15))
                deck = "farm" if game == "tomate" else ""
                run = replace(
                    run, score=len(course), deck=deck, points=course[-1][1], course=course
                )
            records.record_run(run)
    records.record_rounds(rounds)
    return player


def states(stage: Stage) -> Iterator[str]:
    with_a_history("Ada", seed=2)
    stage.evening.change_settings(practice_player=with_a_history(LONG_NAMES[0]).id)
    stage.stack.push(PracticeScreen(stage.evening, seed=1))
    yield "practice"
    stage.click("Name and picture")
    yield "practice-name"
    stage.key("escape")
    stage.click("Progress")
    yield "progress-tomate"
    stage.click("Game 1")
    yield "progress-checkout"
    stage.click("Forget this player")
    yield "progress-forget"
    stage.click("Keep")
    stage.click("Player 1")
    yield "progress-empty"
    stage.click("Player -1")
    stage.key("escape")
    stage.click("Best runs")
    yield "best-runs"
    stage.key("escape")
    stage.click("Against bots")
    yield "practice-one-bot"
    stage.click("Bots -1")
    for bot in range(4):
        for _ in range(bot):
            stage.click(f"bot {bot}Level 1")
    yield "practice-bots"
    stage.key("escape")
    yield from _learning(stage)
    yield from _tomate(stage)
    yield from _nameit(stage)
    yield from _checkout(stage)


def _learning(stage: Stage) -> Iterator[str]:
    stage.click("Learn the words")
    learning = stage.app.screen
    assert isinstance(learning, LearnScreen)
    stage.wait(2)
    yield "learn"
    stage.say(learning.word or "")
    yield "learn-understood"
    stage.click("Words of 1")
    stage.wait(2)
    stage.say("four")
    yield "learn-misheard"
    stage.click("Words of 1")
    while learning.word:
        stage.click("Next")
    yield "learn-over"
    stage.key("escape")


def _tomate(stage: Stage) -> Iterator[str]:
    stage.click("Alles Tomate!")
    stage.wait(9)
    yield "drill-tomate-study"
    stage.key("space")
    drill = next_card(stage)
    yield "drill-tomate-open"
    answer(stage, after=0.6)
    stage.wait(0.5)
    yield "drill-tomate-right"
    next_card(stage)
    stage.key("space")
    yield "drill-tomate-keys"
    stage.key("escape")
    yield "drill-paused"
    stage.key("return", "return")
    while drill.phase is not Phase.OVER:
        answer(stage, after=3)
    yield "drill-result"
    stage.key("escape")


def _nameit(stage: Stage) -> Iterator[str]:
    stage.click("Name It!")
    stage.key("space")
    answer(stage, right=False)
    next_card(stage)
    stage.key("space")
    yield "drill-nameit-keys"
    answer(stage)
    yield "drill-nameit-right"
    while drill_on(stage).phase is not Phase.OVER:
        answer(stage, after=1.5)
    yield "drill-nameit-result"
    stage.click("Words to practise")
    yield "drill-nameit-review"
    stage.key("escape", "escape")


def _checkout(stage: Stage) -> Iterator[str]:
    stage.click("checkoutLevel 1")
    stage.click("Check Out!")
    stage.key("space")
    answer(stage, right=False)
    yield "drill-checkout-wrong"
    next_card(stage)
    stage.wait(2)
    yield "drill-checkout-lightning"
    stage.ears.problem = "No microphone was found."
    next_card(stage)
    yield "drill-checkout-keys"
