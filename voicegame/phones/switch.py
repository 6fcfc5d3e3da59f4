"""Phones, off or on. Nothing listens, and no server code is loaded, until the table asks."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from voicegame.phones.addresses import Place, in_url, own_addresses
from voicegame.phones.art import Art
from voicegame.phones.directory import Directory, Phone
from voicegame.phones.messages import Status

if TYPE_CHECKING:
    from voicegame.phones.server import Server

SWITCHED_OFF = Status("Phones are switched off", "Your seat stays. Play on at the laptop.")
MOVED = Status("The laptop has a new address", "Scan the code that it shows now.")
CLOSED = Status("The game is closed", "Thanks for playing! You can close this page.")


class Switch:
    """`clock` tells the time on the sample clock, on any thread. The rest is the main thread's."""

    def __init__(self, clock: Callable[[], float], keep_certificate: bool) -> None:
        self.place = Place()
        self.directory = Directory()
        self.art = Art()
        self.on_since = 0.0
        self.clock = clock
        self._keep_certificate = keep_certificate
        self._server: Server | None = None
        self._host = ""  # that the table picked

    @property
    def url(self) -> str | None:
        """What the QR code holds, while phones are on."""
        if self._server is None:
            return None
        return (
            f"http://{in_url(self._server.address)}:{self._server.port}/{self.directory.door.code}"
        )

    def phone_of(self, profile: str | None) -> Phone | None:
        return next((p for p in self.directory.phones if profile and p.profile == profile), None)

    def turn_on(self, art: Art) -> None:
        """Raises `UserError`."""
        from voicegame.phones.server import Server
        from voicegame.phones.site import Site

        if self._server is None:
            place = self.place._replace(host=self.place.host or self._host)
            self._host = ""
            self.art = art
            site = Site(self.directory, art.pictures, self.clock)
            self._server = Server(place, site, self._keep_certificate)
            self.on_since = self.clock()

    def turn_off(self, farewell: Status = CLOSED) -> None:
        """Every phone is told why, and forgotten. The players keep their seats."""
        if self._server:
            self._server.close(farewell)
        self._server = None
        self.directory = Directory()

    def other_address(self) -> str | None:
        """The next one to try, unless the command line named one."""
        if self.place.host or not self._server:
            return None
        addresses, own = own_addresses(), self._server.address
        after = addresses.index(own) + 1 if own in addresses else 0
        return next((each for each in addresses[after:] + addresses if each != own), None)

    def move_to(self, address: str) -> None:
        self.turn_off(MOVED)
        self._host = address
        self.turn_on(self.art)
