"""The record of a match, from which its moments and its awards are read."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from voicegame.match.verdict import Outcome, Verdict
from voicegame.rules.game import Rename


@dataclass(frozen=True)
class Finish:
    round: int
    winner: str
    margin: float


@dataclass(frozen=True)
class Reaction:
    player: str
    seconds: float


@dataclass(frozen=True)
class Played:
    """One round: who is known to have won it, who was right too `late`, and who was `wrong`.

    `behind` has by how many cards each player who was still in the game then trailed the best.
    The card was up for `seconds`.
    """

    winners: tuple[str, ...]
    late: tuple[str, ...]
    wrong: tuple[str, ...]
    behind: dict[str, int]
    seconds: float = 0

    @classmethod
    def of(cls, verdict: Verdict) -> "Played":
        game, winners = verdict.after, verdict.decision.winners
        late = (call.player for call in verdict.right_calls if call.player not in winners)
        wrong = (note.call.player for note in verdict.notes if note.outcome is Outcome.WRONG)
        best = max(map(game.score, game.playing), default=0)
        behind = {name: best - game.score(name) for name in game.playing}
        seconds = verdict.decided_at - verdict.revealed_at
        return cls(verdict.callers, _named(late), _named(wrong), behind, seconds)

    def renamed(self, rename: Rename) -> "Played":
        winners, late, wrong = (
            tuple(map(rename, n)) for n in (self.winners, self.late, self.wrong)
        )
        behind = {rename(name): cards for name, cards in self.behind.items()}
        return replace(self, winners=winners, late=late, wrong=wrong, behind=behind)

    @property
    def leader(self) -> str | None:
        """Whoever is ahead alone."""
        first = [name for name, cards in self.behind.items() if not cards]
        return first[0] if len(first) == 1 else None


@dataclass(frozen=True)
class Tally:
    """`played` lacks the earlier rounds of a game that was saved in version 1."""

    rounds: int = 0
    reactions: tuple[Reaction, ...] = ()
    closest: Finish | None = None
    played: tuple[Played, ...] = ()

    def plus(self, verdicts: Iterable[Verdict]) -> "Tally":
        rounds, reactions, closest = self.rounds, list(self.reactions), self.closest
        played = list(self.played)
        for verdict in verdicts:
            rounds += 1
            played.append(Played.of(verdict))
            for player in verdict.decision.winners:
                if (seconds := verdict.reaction(player)) is not None:
                    reactions.append(Reaction(player, seconds))
            margin = verdict.margin
            if margin is not None and (closest is None or margin < closest.margin):
                closest = Finish(verdict.round, verdict.decision.winners[0], margin)
        return Tally(rounds, tuple(reactions), closest, tuple(played))

    def renamed(self, rename: Rename) -> "Tally":
        reactions = tuple(replace(each, player=rename(each.player)) for each in self.reactions)
        closest = self.closest and replace(self.closest, winner=rename(self.closest.winner))
        played = tuple(each.renamed(rename) for each in self.played)
        return Tally(self.rounds, reactions, closest, played)

    @property
    def seconds(self) -> float:
        """The time on the clock of a table that plays together: it runs while a card is up."""
        return sum(each.seconds for each in self.played)

    def times(self, player: str) -> list[float]:
        """The reaction time of each winning call by `player`."""
        return [reaction.seconds for reaction in self.reactions if reaction.player == player]

    def streak(self, player: str) -> int:
        """How many of the latest rounds in a row `player` has won."""
        return len([*takewhile(lambda each: player in each.winners, reversed(self.played))])


def _named(players: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, players)))
