"""Name It! with pictures, and with a list of clues."""

from collections.abc import Iterator

from voicegame.match.pacing import Phase
from voicegame.rules.deck import Deck, Item, Topic
from voicegame.rules.nameit import NameIt
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import crowd
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

from .stage import Stage
from .table_states import FOUR, LONG_NAMES, next_card, party_named, sit_down, win, wrong_word

CLUES = {
    "castle": "die Burg",
    "couch": "das Sofa",
    "speed limit": "die Geschwindigkeitsbegrenzung",
    "library": "A quiet place where you can borrow books, read the papers and do your homework",
    "cat": "кошка",
    "window": "",
}
LIST = Deck("Week 3", (Topic("Red", tuple(Item(w, clue=clue) for w, clue in CLUES.items())),))


def states(stage: Stage) -> Iterator[str]:
    stage.stack.push(MenuScreen(stage.evening, Hooks(seed=1)))
    yield from _pictures(stage)
    yield from _class(stage)
    yield from _clues(stage)


def _pictures(stage: Stage) -> Iterator[str]:
    match = sit_down(stage, NameIt.key, party_named(FOUR[:2]))
    stage.wait(1.5)
    yield "nameit-dealt"
    next_card(stage, match)
    yield "nameit-open"
    stage.key("q")
    yield "nameit-choosing"
    stage.click(f"choose {match.game.answers[0]}")
    stage.wait(0.4)
    yield "nameit-won"
    next_card(stage, match)
    stage.wait_until(lambda: match.verdict)
    yield "nameit-nobody"
    stage.stack.close()


def _class(stage: Stage) -> Iterator[str]:
    table = TableScreen(deal(stage.evening, NameIt.key, crowd(), LIST, Hooks(2)))
    stage.stack.push(table)
    match = table.match
    next_card(stage, match)
    stage.say(wrong_word(match))
    yield "nameit-class"
    stage.say(match.game.answers[0])
    yield "nameit-class-right"
    while not match.game.over:
        next_card(stage, match)
        stage.say(match.game.answers[0])
    stage.wait_until(lambda: match.phase is Phase.OVER)
    stage.wait(2)
    yield "nameit-class-done"
    stage.click("Report")
    yield "report-class"
    stage.stack.close()
    stage.stack.close()


def _clues(stage: Stage) -> Iterator[str]:
    table = TableScreen(deal(stage.evening, NameIt.key, party_named(LONG_NAMES), LIST, Hooks(2)))
    stage.stack.push(table)
    match = table.match
    for number in range(len(CLUES)):
        next_card(stage, match)
        yield f"nameit-clue-{number}"
        win(stage, match, LONG_NAMES[number % 3])
    stage.wait_until(lambda: match.phase is Phase.OVER)
