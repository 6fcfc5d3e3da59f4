"""What a source of calls reports. All times are seconds on the sample clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voicegame.hearing.policy import ON_A_CALL, ON_A_COMMAND, ON_A_SOUND, Action, Odds, favourite
from voicegame.hearing.voiceprint import Voiceprint


@dataclass(frozen=True)
class Call:
    """One shouted word.

    `chances` holds each player's probability; what is left of 1 belongs to a stranger. `player` is
    None wherever the game would guess or ask. `confidence` covers the word and the named player
    together. `voice` holds the features from which the voice model can learn this call, and
    `channel` the channel on which it was loudest. `words` has the chance of each legal word, where
    the listener gave the call; what is left of 1 is for no legal word at all. `first` is the chance
    that the caller was alone and that nobody unreported beat them to it, and `crowded` the chance
    that somebody else began at nearly the same moment.
    """

    id: int
    word: str
    start: float
    end: float
    decided_at: float
    word_confidence: float = 1.0
    player: str | None = None
    confidence: float = 1.0
    chances: Mapping[str, float] = field(default_factory=dict)
    voice: Voiceprint | None = field(default=None, repr=False)
    channel: int = 0
    words: Mapping[str, float] = field(default_factory=dict, repr=False)
    first: float = 1
    crowded: float = 0

    @property
    def odds(self) -> Odds:
        """Its chances for the policy, with the named player or else the favourite as its caller."""
        player = self.player or favourite(self.chances)
        return Odds(
            word=self.word_confidence,
            legal=max(self.word_confidence, sum(self.words.values())),
            caller=self.chances.get(player, 1) if player else 0,
            first=self.first,
        )

    @property
    def likeliest(self) -> str | None:
        """The player whom the game would name or guess."""
        if self.player or self.odds.choose(ON_A_CALL) is Action.ASK:
            return self.player
        return favourite(self.chances)

    @property
    def is_audible(self) -> bool:
        """Whether the word is sure enough to rule on, and need not be shouted again."""
        return self.odds.choose(ON_A_SOUND) in ON_A_CALL

    @property
    def is_clear(self) -> bool:
        """Whether the word is sure enough to obey."""
        return self.odds.choose(ON_A_COMMAND) is Action.OBEY

    @property
    def is_spoken(self) -> bool:
        """A call by a key or a bot takes no time."""
        return self.end > self.start

    def by(self, player: str) -> "Call":
        """This call, now that its caller is known for sure."""
        return replace(self, player=player, chances={player: 1}, first=1)


@dataclass(frozen=True)
class Shout:
    """A finished burst of voice, understood or not. `loudness` is its loudest part, in dBFS.

    One that began inside another has no `voice`, and is only reported if it was not understood.
    `guess` is the call that such a shout comes nearest to; its id is 0.
    """

    start: float
    end: float
    loudness: float
    understood: bool
    voice: Voiceprint | None = field(default=None, repr=False)
    channel: int = 0
    guess: Call | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Heard:
    """The news from one block.

    No later report holds a call that starts before `settled`, which never goes back. `began` has
    the starts of shouts that have just been noticed.
    """

    now: float
    settled: float
    calls: tuple[Call, ...] = ()
    shouts: tuple[Shout, ...] = ()
    began: tuple[float, ...] = ()
