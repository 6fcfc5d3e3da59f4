"""What the game remembers of one phone."""

from dataclasses import dataclass, field

from voicegame.match.seats import Plays
from voicegame.phones.directory import Phone
from voicegame.phones.messages import Status
from voicegame.storage.profiles import Profile


@dataclass(eq=False)
class Guest:
    phone: Phone
    profile: Profile | None = None  # who they are, also while there is no table
    is_promised: bool = False  # they have no seat yet, and get one as soon as the table allows
    has_made_seat: bool = False  # else they took up one that was there
    left_out: Profile | None = None  # who they were until a game began without them
    namesake: Profile | None = None  # about whom they are asked "Is that you?"
    newcomer: Profile | None = None  # who they are if they say no
    refused: set[str] = field(default_factory=set)  # profiles that the table says they are not
    way: Plays | None = None  # that they picked, and their seat has yet to get
    vote: str = ""
    notice: Status | None = None  # shown in place of the usual status, until `notice_until`
    notice_until: float = 0.0

    def tell(self, notice: Status, until: float = float("inf")) -> None:
        self.notice = notice
        self.notice_until = until

    def unseat(self) -> None:
        self.profile = self.way = self.phone.profile = None
        self.is_promised = self.has_made_seat = self.phone.is_claimed = False
