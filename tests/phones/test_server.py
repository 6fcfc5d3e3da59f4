"""What the server does with requests that no page of its own would make."""

import base64
import contextlib
import gc
import json
import socket
import ssl
import sys
import time
import tracemalloc
from datetime import timedelta
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.phones import Client
from voicegame.errors import UserError
from voicegame.phones import addresses, limits
from voicegame.phones.addresses import Place, parse_place
from voicegame.phones.art import Art
from voicegame.phones.messages import Player, Status, View
from voicegame.phones.site import PAGE, TYPES
from voicegame.phones.switch import Switch
from voicegame.storage import notices


@pytest.fixture
def switch(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_A_SECOND", 1000)  # a `Client` keeps no connection
    monkeypatch.setattr(limits, "LONGEST_FAREWELL", 0)  # and asks only when told to
    switch = Switch(time.monotonic, keep_certificate=True)
    switch.place = Place("127.0.0.1", 0)
    switch.turn_on(Art())
    switch.art.pictures["rocket"] = b"picture"
    yield switch
    switch.turn_off()


def seated(switch):
    client = Client(switch.url).join("rocket")
    switch.directory.phones[-1].view = View(Status(""), "seat", player=Player("rocket"))
    return client


def connect(switch):
    return socket.create_connection(Client(switch.url).address, timeout=30)


def answer_to(connection):
    with contextlib.suppress(ConnectionError):
        return connection.recv(100)
    return b""


def test_nothing_listens_once_it_is_off_and_the_next_code_is_new(switch):
    old, kept_open = Client(switch.url), connect(switch)
    assert len(base64.urlsafe_b64decode(old.code + "==")) * 8 >= 128
    assert old.request("GET").status == 200
    switch.turn_off()
    with kept_open:
        assert answer_to(kept_open) == b""
    with pytest.raises(ConnectionRefusedError):
        old.request("GET")
    switch.turn_on(Art())
    assert Client(switch.url).code != old.code


@pytest.mark.parametrize("secure", [False, True])
def test_every_request_needs_the_code_and_our_own_host_and_origin(switch, secure):
    client = seated(switch)
    client.secure, code, port = secure, client.code, client.address[1]
    requests = [
        ("GET", "", None),
        ("GET", "page.js", None),
        ("GET", "rocket.png", None),
        ("POST", "sync", '{"visit": "", "sent": 0}'),
        ("POST", "sound?stream=1&first=0", bytes(2)),
    ]
    for request in requests:
        for client.code in ("", code[:-1], code + "A", "%C3%A9"):
            assert client.request(*request).status == 404
        client.code = code
        assert client.request(*request, Host=f"other.invalid:{port}").status == 403
        for origin in ("http://other.invalid", "null", "http://127.0.0.1:1"):
            assert client.request(*request, Origin=origin).status == 403
        assert client.request(*request).status in (200, 204)
    assert client.sync(Origin=None).status == 403
    assert client.request("GET", "../words.toml").status == 404


def test_the_page_may_load_nothing_from_elsewhere_and_is_small(switch):
    client = Client(switch.url)
    assert "default-src 'self'" in client.request("GET").getheader("Content-Security-Policy")
    names = ("", *(path.name for path in PAGE.iterdir() if path.suffix in TYPES))
    sent = [client.request("GET", name, **{"Accept-Encoding": "gzip"}).body for name in names]
    assert 10_000 < sum(map(len, sent)) < 25_000


def test_a_phone_is_known_by_its_cookie_alone(switch):
    owner, stranger = seated(switch), Client(switch.url)
    assert stranger.sync().status == 401
    stranger.request("GET")
    stranger.sync({"kind": "buzz"})
    assert stranger.sound(0) == 401
    (phone,) = switch.directory.phones
    assert len(phone.actions) == 1
    owner.secure = True
    owner.request("GET")
    assert owner.view["player"]["sign"] == "rocket"


def test_an_action_that_is_sent_twice_counts_once(switch):
    client = seated(switch)
    for _ in range(2):
        client.sync({"kind": "buzz", "number": 7})
    assert [action.number for action in switch.directory.phones[0].actions] == [1, 7]


def test_a_removed_phone_stays_out_and_the_others_stay_in(switch):
    removed, other = seated(switch), seated(switch)
    switch.directory.remove(switch.directory.phones[0])
    assert removed.sync().status == 404
    removed.cookie = ""
    assert removed.request("GET").status == 404
    assert other.request("GET").status == other.sync().status == 200
    assert Client(switch.url).request("GET").status == 200


def test_a_removed_phone_cannot_come_back_by_an_old_code_under_a_new_cookie(switch):
    removed, onlooker = seated(switch), Client(switch.url)
    onlooker.request("GET")
    switch.directory.remove(switch.directory.phones[0])
    assert onlooker.sync().status == 200
    removed.cookie = f"voicegame={'a' * 32}"
    assert removed.request("GET").status == removed.sync().status == 404


def test_every_wrong_code_gets_the_same_page_which_holds_no_code(switch):
    client = Client(switch.url)
    code, pages = client.code, set()
    for client.code in ("", code[:-1], "%3Cscript%3E", "x/page.js"):
        response = client.request("GET")
        assert not response.getheader("Set-Cookie")
        pages.add(response.body.decode())
    (page,) = pages
    assert "Use phones" in page and code[:8] not in page


def test_no_page_can_refuse_a_player_in_the_tables_name(switch):
    assert seated(switch).sync({"kind": "refuse"}).status == 400


def test_a_ninth_phone_gets_in_only_in_place_of_one_without_a_seat(switch):
    for _ in range(limits.MOST_PHONES):
        seated(switch)
    eight = switch.directory.phones
    Client(switch.url).join("rocket")
    assert switch.directory.phones == eight
    eight[2].view = View(Status(""), "join")
    Client(switch.url).join("rocket")
    assert set(eight) - set(switch.directory.phones) == {eight[2]}


def test_malformed_repeated_and_overtaken_sound_is_refused(switch):
    client = seated(switch)
    assert [client.sound(first) for first in (0, 0, 1280, 640, 1919)] == [204, 409, 204, 409, 409]
    for first, pcm in ((9000, b"odd"), (9000, b""), (-1, b"ok"), (2**70, b"ok"), ("x", b"ok")):
        assert client.sound(first, pcm) == 400
    assert client.sound(0, stream=2) == 204
    assert client.sound(9000, stream=1) == 409


def test_a_body_past_the_limit_is_refused_before_it_is_sent(switch):
    client = seated(switch)
    for name, longest in (("sync", limits.LONGEST_SYNC), ("sound", limits.LONGEST_SOUND)):
        assert client.request("POST", name, **{"Content-Length": str(longest + 1)}).status == 413
        assert client.request("POST", name, **{"Transfer-Encoding": "chunked"}).status == 411


def test_nonsense_is_refused_without_a_word_on_the_terminal(switch, capfd, caplog):
    gc.collect()
    caplog.clear()
    client, random = seated(switch), Random(0)
    bodies = [b"[" * 2000, b'{"visit": "\xff", "sent": 0}', b'{"visit": "", "sent": 1e999}', b""]
    assert {client.request("POST", "sync", body).status for body in bodies} == {400}
    assert client.sync({"kind": "undo"}).status == 400
    assert client.sync(*[{"kind": "buzz"}] * 9).status == 400
    for start in (b"", b"\x16", b"GET / HTTP/1.1\r\n") * 5:
        with connect(switch) as connection:
            connection.sendall(start + random.randbytes(200) + b"\r\n\r\n")
            assert b" 200 " not in answer_to(connection)
    assert client.sync().status == 200
    switch.turn_off()
    gc.collect()
    assert (capfd.readouterr().err, caplog.text) == ("", "")


def test_a_phone_that_asks_too_often_is_refused_and_the_others_are_not(switch, monkeypatch):
    calm = seated(switch)
    monkeypatch.setattr("voicegame.phones.directory.REQUESTS_A_SECOND", 1)
    eager = seated(switch)
    assert 429 in {eager.sync().status for _ in range(20)}
    assert calm.sync().status == 200


def test_connections_are_limited_and_idle_ones_are_closed(switch, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 3600)
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(connect(switch)) for _ in range(limits.MOST_CONNECTIONS_EACH)]
        assert answer_to(stack.enter_context(connect(switch))) == b""
        monkeypatch.setattr(limits, "IDLE_SECONDS", 0.1)
        held[0].sendall(b"GET / HT")
        assert answer_to(held[0]) == b""


def test_connections_that_come_too_fast_are_closed(switch, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_A_SECOND", 0.4)
    client = Client(switch.url)
    assert client.request("GET").status == 200
    with pytest.raises(ConnectionError):
        for _ in range(20):
            client.request("GET")


def test_memory_stays_flat_when_nobody_takes_what_a_phone_sends(switch):
    client = seated(switch)
    (phone,) = switch.directory.phones
    client.sound(0)
    tracemalloc.start()
    for n in range(1, 2000):
        phone.feed.receive(1, 10**6 * n, bytes(limits.LONGEST_SOUND), 0)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 6e6


def served_certificate(switch):
    return ssl.get_server_certificate(Client(switch.url).address)


def test_the_certificate_suits_an_iphone_is_private_and_is_kept(switch):
    from cryptography import x509

    from voicegame.phones.certificate import certificate_file

    first = served_certificate(switch)
    certificate = x509.load_pem_x509_certificate(first.encode())
    extension = certificate.extensions.get_extension_for_class
    assert [str(n.value) for n in extension(x509.SubjectAlternativeName).value] == ["127.0.0.1"]
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(825)
    assert sys.platform == "win32" or certificate_file().stat().st_mode & 0o077 == 0
    switch.turn_off()
    switch.turn_on(Art())
    assert served_certificate(switch) == first

    switch.turn_off()
    certificate_file().write_text(certificate_file().read_text().replace("PRIVATE", "BROKEN"))
    switch.turn_on(Art())
    assert served_certificate(switch) != first
    assert "damaged" in notices.take()[-1]


def test_an_expired_certificate_of_the_first_format_is_renewed_without_a_notice(switch):
    """The frozen file's key is left out, as it is not read once the certificate has expired."""
    from voicegame.phones.certificate import certificate_file

    frozen = Path(__file__).with_name("certificate-1.json").read_text()
    switch.turn_off()
    certificate_file().write_text(frozen)
    notices.take()
    switch.turn_on(Art())
    assert served_certificate(switch) != json.loads(frozen)["certificate"]
    assert not notices.take()


def test_no_room_for_the_certificate_is_a_message(switch, monkeypatch, tmp_path):
    switch.turn_off()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    with pytest.raises(UserError, match="Free some disk space"):
        switch.turn_on(Art())
    assert switch.url is None


def adapters(monkeypatch, **named):
    listed = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: listed)


def test_the_wi_fi_is_offered_before_a_vpn_or_a_virtual_machine(monkeypatch):
    adapters(
        monkeypatch,
        lo="127.0.0.1",
        vboxnet0="192.168.56.1",
        utun3="10.8.0.2",
        en1="169.254.3.4",
        en2=("fe80::1", 0, 0),
        en0="172.20.10.2",
    )
    assert addresses.own_addresses() == ["172.20.10.2", "192.168.56.1", "10.8.0.2"]


def test_a_hotspot_with_only_ipv6_is_offered_by_that(monkeypatch):
    adapters(monkeypatch, en0="192.0.0.2", en1=("2001:db8::7", 0, 0), utun3="10.8.0.2")
    assert addresses.own_addresses() == ["2001:db8::7", "10.8.0.2"]
    adapters(monkeypatch, en0="172.20.10.2", en1=("2001:db8::7", 0, 0))
    assert addresses.own_addresses() == ["172.20.10.2"]
    assert addresses.is_neighbour("2001:db8::7", "2001:db8::1:2:3:4")
    assert not addresses.is_neighbour("2001:db8::7", "2001:db8:0:1::7")


@pytest.mark.parametrize("secure", [False, True])
def test_a_phone_joins_over_ipv6(switch, secure):
    switch.turn_off()
    switch.place = Place("::1", 0)
    try:
        switch.turn_on(Art())
    except UserError:
        pytest.skip("this computer has no IPv6 loopback")
    assert Client(switch.url, secure).join("rocket").sync().status == 200
    assert len(switch.directory.phones) == 1


def test_no_network_a_taken_port_and_a_mistyped_address_each_say_what_to_do(switch, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    with pytest.raises(UserError, match="hotspot"):
        addresses.listen_at(Place())
    with pytest.raises(UserError, match="a free port or 0"):
        addresses.listen_at(Place(*Client(switch.url).address))
    for text in ("tomate", "127.0.0.1", "127.0.0.1:70000", "[::1]:0", "127.0.0.1:-1"):
        with pytest.raises(UserError, match="an IPv4 address and a port"):
            parse_place(text)
