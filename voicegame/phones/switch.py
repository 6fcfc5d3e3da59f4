"""Phones, off or on. Nothing listens, and no server code is loaded, until the table asks."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from voicegame.phones.addresses import Place, own_addresses
from voicegame.phones.roster import Phone, Roster

if TYPE_CHECKING:
    from voicegame.phones.server import Server


class Switch:
    """`clock` tells the time on the sample clock, on any thread. The rest is the main thread's."""

    def __init__(self, clock: Callable[[], float], keep_certificate: bool) -> None:
        self.place = Place()
        self.roster = Roster()
        self.on_since = 0.0
        self.clock, self._keep_certificate = clock, keep_certificate
        self._server: Server | None = None
        self._host = ""  # that the table picked

    @property
    def url(self) -> str | None:
        """What the QR code holds, while phones are on."""
        server = self._server
        return f"http://{server.address}:{server.port}/{self.roster.code}" if server else None

    def phone_of(self, profile: str | None) -> Phone | None:
        return next((p for p in self.roster.phones if profile and p.profile == profile), None)

    def turn_on(self, pictures: Mapping[str, bytes]) -> None:
        """`pictures` are PNGs by call sign. Raises `UserError`."""
        from voicegame.phones.server import Server
        from voicegame.phones.site import Site

        if self._server is None:
            place = self.place._replace(host=self.place.host or self._host)
            site, self._host = Site(self.roster, pictures, self.clock), ""
            self._server = Server(place, site, self._keep_certificate)
            self.on_since = self.clock()

    def turn_off(self) -> None:
        """Every phone and code is forgotten. The players keep their seats."""
        if self._server:
            self._server.close()
        self._server, self.roster = None, Roster()

    def other_address(self) -> str | None:
        """The next one to try, unless the command line named one."""
        if self.place.host or not self._server:
            return None
        addresses, own = own_addresses(), self._server.address
        after = addresses.index(own) + 1 if own in addresses else 0
        return next((each for each in addresses[after:] + addresses if each != own), None)

    def move_to(self, address: str, pictures: Mapping[str, bytes]) -> None:
        self.turn_off()
        self._host = address
        self.turn_on(pictures)
