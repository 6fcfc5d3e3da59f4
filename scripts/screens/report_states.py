"""Reports: none yet, after a game of clues with eight players, saved, and from the menu."""

from collections.abc import Iterator, Sequence

from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.rules.checkout import Checkout
from voicegame.rules.nameit import NameIt
from voicegame.rules.tomate import Tomate
from voicegame.session.game_session import Hooks, deal
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

from .nameit_states import LIST
from .stage import Stage
from .table_states import FOUR, LONG_NAMES, next_card, party_named, sit_down, wrong_word


def states(stage: Stage) -> Iterator[str]:
    stage.stack.push(MenuScreen(stage.evening, Hooks(seed=1)))
    stage.click("Reports")
    yield "reports-none"
    stage.key("escape")
    table = TableScreen(deal(stage.evening, NameIt.key, party_named(LONG_NAMES), LIST, Hooks(2)))
    stage.stack.push(table)
    _play(stage, table.match, LONG_NAMES, 8)
    yield "report-eight-players"
    stage.click("Save")
    yield "report-saved"
    for game, rounds in ((Checkout.key, 7), (Tomate.key, 12)):
        del stage.stack[1:]
        _play(stage, sit_down(stage, game, party_named(FOUR[:3])), FOUR[:3], rounds)
        yield f"report-{game}"
    del stage.stack[1:]
    stage.click("Reports")
    yield "reports"
    stage.key("return")
    stage.click("Play just these")
    yield "lobby-just-these"


def _play(stage: Stage, match: Match, names: Sequence[str], rounds: int) -> None:
    """Some rounds of each kind, and then the report."""
    for n in range(rounds):
        next_card(stage, match)
        if match.game.over:
            break
        first, second = names[n % len(names)], names[(n + 1) % len(names)]
        if n % 4 == 2:
            stage.say(wrong_word(match), second)
        if n % 4 == 0:
            match.pass_round()
            continue
        stage.call(match.game.answers[0], first)
        if n % 4 == 3:
            stage.call(match.game.answers[0], second, after=0.3)
        stage.wait(1)
    match.end()
    stage.wait_until(lambda: match.phase is Phase.OVER)
    stage.wait(1.2)
    stage.click("Report")
