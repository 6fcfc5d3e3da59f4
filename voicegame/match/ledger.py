"""The log of resolved actions, with a snapshot after each, so that undo is a restore."""

from collections.abc import Iterable
from contextlib import suppress

from voicegame.rules.actions import Action, End, IllegalAction, Moves
from voicegame.rules.game import Game


class Ledger:
    """Replaying `log` on `start` always gives `game`. A mark is a length of the log."""

    def __init__(self, start: Game) -> None:
        self.start = start
        self.log: list[Action] = []
        self._snapshots = [start]

    @property
    def game(self) -> Game:
        return self._snapshots[-1]

    @property
    def mark(self) -> int:
        return len(self.log)

    def at(self, mark: int) -> Game:
        return self._snapshots[mark]

    def apply(self, action: Action) -> Moves:
        """Raises `IllegalAction`, and then changes nothing."""
        game, moves = self.game.apply(action)
        self.log.append(action)
        self._snapshots.append(game)
        return moves

    def rewind(self, mark: int) -> None:
        del self.log[mark:], self._snapshots[mark + 1 :]

    def take_back_end(self) -> bool:
        """Undo the ending of the game on its standings, and say whether there was one."""
        if End() not in self.log:
            return False
        mark = self.log.index(End())
        since = self.log[mark + 1 :]
        self.rewind(mark)
        self.apply_where_legal(since)
        return True

    def apply_where_legal(self, actions: Iterable[Action]) -> None:
        for action in actions:
            with suppress(IllegalAction):
                self.apply(action)
