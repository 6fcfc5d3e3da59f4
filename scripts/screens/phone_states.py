"""The QR code, with nobody and with a full table, and the marks on the seats."""

from collections.abc import Iterator

from voicegame.match.words import SIGNS
from voicegame.phones.feed import Feed
from voicegame.phones.messages import Join, Sync
from voicegame.session.game_session import Hooks
from voicegame.ui.screens.lobby.screen import LobbyScreen

from .stage import Stage
from .table_states import LONG_NAMES


def states(stage: Stage) -> Iterator[str]:
    stage.stack.push(LobbyScreen(stage.evening, "checkout", Hooks(seed=1)))
    stage.click("Use phones")
    stage.ears.time += 31
    yield "phones-advice"
    stage.click("Done")
    yield "phones-advice-in-lobby"
    stage.click("Use phones")
    directory, now = stage.evening.phones.directory, stage.ears.time
    for name, sign in zip(LONG_NAMES, SIGNS, strict=True):
        directory.sync(
            sign, Sync("", 0, None, (Join(1, 0, sign, name),)), now - 9 * (sign == "robot")
        )
    for phone in directory.phones[::3]:
        phone.feed = Feed()
        phone.feed.receive(1, 0, bytes([0, 0, 0, 9]) * 320, now)
        phone.is_claimed = True
    yield "phones"
    stage.click("Done")
    stage.deal_without_warm_up()
    yield "phones-table"
