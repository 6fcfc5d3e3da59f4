"""Where to listen. The laptop's addresses come from its interfaces, and nothing is sent."""

import re
import socket
from ipaddress import IPv4Network, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from voicegame.errors import UserError

USUAL_PORT = 8642  # the same every evening, so that a phone remembers the certificate
NO_NETWORK = (
    "This computer is on no network. Join the same Wi-Fi as the phones, or a phone's hotspot. "
    "It needs no internet."
)
_OWN_USE = IPv4Network("192.0.0.0/29")  # what a Mac gives itself on a network with only IPv6
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|u?tun|tap|wg|zt|ppp|ipsec|bridge)"
    r"|vpn|virtual|vmware|vmnet|vbox|hyper-v|tailscale|wireguard|zerotier|tunnel",
    re.IGNORECASE,
)


class Place(NamedTuple):
    """With no `host`, the likeliest address. With no `port`, the usual one if it is free."""

    host: str = ""
    port: int | None = None


def parse_place(text: str) -> Place:
    if not text:
        return Place()
    found = re.fullmatch(r"([\w.-]{0,63}):(\d{1,5})", text, re.ASCII)
    if not found or int(found[2]) > 65535:
        raise UserError(
            f'--phones takes an IPv4 address and a port, such as 192.168.1.5:8642, not "{text}". '
            "Leave them out to have the game choose, and name the game before --phones."
        )
    return Place(found[1], int(found[2]))


def own_addresses() -> list[str]:
    """The likeliest to be the home's Wi-Fi comes first, and a VPN's or a virtual machine's last.

    IPv6 is offered only where no real network has IPv4, as on some hotspots.
    """
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for each in adapter.ips:
            ip = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified or ip in _OWN_USE):
                is_homely = str(ip).startswith("192.168.")
                ranked.append((is_virtual, ip.version, not ip.is_private, not is_homely, str(ip)))
    ranked.sort()
    needs_ipv6 = bool(ranked) and ranked[0][:2] == (False, 6)
    return [address for _, version, *_, address in ranked if version == 4 or needs_ipv6]


def is_neighbour(own: str, peer: str) -> bool:
    """An IPv6 address may be open to the internet, so only its own network may use it."""
    return ":" not in own or ip_address(peer) in ip_network(f"{own}/64", strict=False)


def in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def listen_at(place: Place) -> tuple[socket.socket, str]:
    """A listening socket, and the address to give to phones. Raises `UserError`."""
    host = place.host or next(iter(own_addresses()), None)
    if host is None:
        raise UserError(NO_NETWORK)
    try:
        listener = _bind(host, place.port)
    except (OSError, UnicodeError) as error:
        raise UserError(
            f"Phones cannot be let in at {host}:{place.port or 0} ({error}). "
            "Give one of this computer's own addresses, and a free port or 0."
        ) from None
    address = listener.getsockname()[0]
    if ip_address(address).is_unspecified:
        address = next((each for each in own_addresses() if ":" not in each), "127.0.0.1")
    return listener, address


def _bind(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError:
        if port is not None:
            raise
        return socket.create_server((host, 0), family=family)
