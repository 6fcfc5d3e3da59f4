"""A drill for points, at a level, against the player's own best run."""

from voicegame.games.kind import Kind
from voicegame.games.wording import Caption
from voicegame.match.practice.dealer import Weakness
from voicegame.match.practice.levels import SHARE_TO_GO_UP, Level, next_level
from voicegame.match.practice.scores import points_by
from voicegame.session.drill_session import DrillSession, some_seed
from voicegame.session.practiser import Practiser
from voicegame.storage import records


class RankedRun(DrillSession):
    """`rival` is the player's best earlier run at this level. Their records must have been read."""

    mode = records.DRILL

    def __init__(
        self, practiser: Practiser, kind: Kind, level: Level, seed: int | None = None
    ) -> None:
        history = practiser.history
        progress = practiser.progress
        assert history and progress
        weakness = Weakness(history.memory.due())
        dealer = kind.dealer(practiser.deck, level.dealt_as, weakness, some_seed(seed))
        super().__init__(practiser, kind, dealer, level.fuse and level.fuse * dealer.usual_seconds)
        self.level = level
        self.worth = level.worth
        self.title = kind.level_name(level.number)
        self.rival = practiser.best_run(kind, level)
        self.fastest = progress[kind.rules.key].best_at(level.number).fastest
        self._levels = practiser.levels(kind)
        self._to_beat = next(iter(history.best_runs[kind.rules.key]), None)

    @property
    def next_level(self) -> Level:
        return next_level(self._levels, self.level, self.score)

    @property
    def rivals_points(self) -> int:
        """What the best run had at this moment of its clock."""
        used = self.drill.dealer.run_seconds - self.drill.seconds_left
        return points_by(self.rival.course, used) if self.rival else 0

    @property
    def went_badly(self) -> bool:
        return super().went_badly or self.next_level.rung < self.level.rung

    @property
    def message(self) -> Caption:
        score, level, following = self.score, self.level, self.next_level
        name = self.kind.level_name(following.number)
        if following.rung < level.rung:
            return Caption(f"That was a hard one. Try {name}", icon="target")
        if following.rung > level.rung:
            return Caption(f"Well done! On to {name}", icon="party")
        holder = self._to_beat
        is_anothers = holder is not None and holder.profile_id != self.practiser.profile.id
        if holder and is_anothers and score.points > (holder.points or 0):
            return Caption("The best run in the house!", icon="crown")
        if self.rival and score.points > (self.rival.points or 0):
            return Caption("Your best run at this level!", icon="trophy")
        if level.is_passed(score):
            return Caption("Well done! This is the top level", icon="crown")
        if score.points < level.goal:
            return Caption(f"Reach {level.goal:,} points to pass this level", icon="target")
        return Caption(f"Get {SHARE_TO_GO_UP:.0%} right to pass this level", icon="target")

    @property
    def again_label(self) -> str:
        rungs = self.next_level.rung - self.level.rung
        return "Next level" if rungs > 0 else "Easier level" if rungs < 0 else "Go again"

    def again(self) -> "RankedRun":
        return RankedRun(self.practiser, self.kind, self.next_level)

    @property
    def _level_number(self) -> int:
        return self.level.number

    def _as_run(self) -> records.Run:
        return records.Run(
            self.practiser.profile.id,
            self.kind.rules.key,
            self.began,
            self.level.number,
            self.score.right,
            self.next_level.number,
            self.practiser.deck_name(self.kind),
            self.score.points,
            self.score.course,
        )
