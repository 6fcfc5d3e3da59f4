"""From the menu to the first card."""

from collections.abc import Iterator, Sequence

from voicegame.games.catalogue import GAMES
from voicegame.match.warm_up import CALLS
from voicegame.match.words import SIGNS
from voicegame.session.game_session import Hooks
from voicegame.storage.profiles import new_profile, save_profile
from voicegame.ui.screens.lobby.warm_up import WarmUpScreen
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

from .stage import Stage
from .table_states import LONG_NAMES, wrong_word

SHY = [-30.0] * CALLS
LIVELY = [-30.0 if n < CALLS // 6 else (-15.0, -22.0)[n % 2] for n in range(CALLS)]


def pop_balloons(stage: Stage, loudnesses: Sequence[float]) -> None:
    """Call in the warm-up, whenever it is listening."""
    screen = stage.app.screen
    assert isinstance(screen, WarmUpScreen)
    for loudness in (*loudnesses, None):
        stage.frame()
        stage.wait_until(lambda: stage.ears.time >= screen.turn.prompted_at)
        if loudness is not None:
            stage.shout(loudness)


def states(stage: Stage) -> Iterator[str]:
    for name, sign in zip(LONG_NAMES, SIGNS, strict=True):
        save_profile(new_profile(name, sign))
    stage.stack.push(MenuScreen(stage.evening, Hooks(seed=1)))
    stage.evening.change_settings(microphone_check_offered=False)
    yield "first-start"
    stage.evening.change_settings(microphone_check_offered=True)
    yield "menu"
    stage.ears.download = 0.42
    yield "menu-downloading"
    stage.ears.download = None
    stage.ears.problem = (
        "No microphone was found. Plug one in, or turn it on in the sound settings."
    )
    yield "menu-no-microphone"
    stage.ears.problem = None
    stage.click("Settings")
    yield "settings"
    stage.key("escape")
    stage.click("Cards")
    yield "cards-farm"
    stage.click("Cards of -1")
    yield "cards-groceries"
    stage.key("escape")
    yield from _lobby(stage)
    for game, kind in GAMES.items():
        stage.click(kind.rules.title)
        stage.click("Learn to play")
        stage.wait(4)
        stage.key("space")
        stage.wait(2.5)
        yield f"tutorial-{game}"
        table = stage.app.screen
        assert isinstance(table, TableScreen)
        stage.say(wrong_word(table.match))
        yield f"tutorial-{game}-correction"
        stage.wait(10)
        yield f"tutorial-{game}-hint"
        stage.key("escape", "escape")


def _lobby(stage: Stage) -> Iterator[str]:
    stage.click("Check Out!")
    yield "lobby-empty"
    for sign in SIGNS[:2]:
        stage.click(f"join {sign}")
    yield "lobby-two"
    stage.click(f"join {SIGNS[2]}")
    stage.click("little 2")
    yield "lobby"
    stage.click("seat 0")
    yield "player"
    stage.click("More")
    yield "player-more"
    stage.click("Done")
    stage.click("Play")
    pop_balloons(stage, [])
    yield "warm-up-indoor"
    pop_balloons(stage, LIVELY[:-5])
    yield "warm-up-shout"
    for calls in (LIVELY[-5:], SHY, SHY):
        pop_balloons(stage, calls)
    yield "warm-up-prize"
    stage.key("escape")
    stage.click("add a player")
    stage.click("Add a bot")
    stage.click("add a player")
    yield "played-before"
    stage.key(*["return"] * 4)
    yield "lobby-full"
    stage.click("Teams")
    stage.click("Teams")
    yield "lobby-teams"
    stage.click("More")
    yield "settings-more"
    stage.click("Know who called -1")
    stage.key("escape")
    stage.click("Play")
    yield "claim-a-microphone"
    stage.key("escape")
    stage.evening.change_settings(who="voice")
    stage.key("escape")
