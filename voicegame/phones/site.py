"""Answers a request: checks who asks, and serves the page, a sync or a packet of sound."""

import html
import re
import secrets
import time
from collections.abc import Callable, Mapping
from functools import lru_cache
from string import Template

import msgspec
from aiohttp import web

from voicegame.assets import ASSETS
from voicegame.phones import limits
from voicegame.phones.addresses import in_url
from voicegame.phones.directory import Directory, Phone
from voicegame.phones.door import SECRET_BYTES
from voicegame.phones.feed import Feed, OutOfOrder
from voicegame.phones.messages import Status, Sync

PAGE = ASSETS / "phone"
TYPES = {".css": "text/css", ".js": "text/javascript"}
COOKIE = "voicegame"
A_DAY = 86_400
POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"
NOTICE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "voicegame",
}
WRONG_CODE = Status(
    "This is not the table's code",
    "It changes each time. On the laptop, press “Use phones”, and scan the code that it shows.",
)
REMOVED = Status("The table removed this phone", "To play on it again, ask for the new code.")
NO_COOKIE = Status("Cookies are blocked", "Allow them for this page, and load it again.")


class Site:
    """`pictures` are PNGs by name, and may change. `clock` tells the time on the sample clock."""

    def __init__(
        self, directory: Directory, pictures: Mapping[str, bytes], clock: Callable[[], float]
    ) -> None:
        self._directory = directory
        self._pictures = pictures
        self._clock = clock
        self._files = {path.name: path for path in PAGE.iterdir() if path.suffix in TYPES}
        self._page = Template((PAGE / "page.html").read_text("utf-8"))
        self._notice = Template((PAGE / "notice.html").read_text("utf-8"))
        self._strangers = lru_cache(256)(lambda _: limits.TokenBucket(limits.REQUESTS_A_SECOND))
        self._farewell: Status | None = None

    def say_farewell(self, farewell: Status) -> None:
        """Answer every page with this from now on, and wait a moment for the open ones to ask."""
        self._farewell = farewell
        deadline = time.monotonic() + limits.LONGEST_FAREWELL
        while self._directory.door.has_open_pages and time.monotonic() < deadline:
            time.sleep(0.01)

    async def answer(self, request: web.BaseRequest) -> web.Response:
        try:
            response = await self._route(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=refusal.text)
            response.force_close()
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    async def _route(self, request: web.BaseRequest) -> web.Response:
        secret = request.cookies.get(COOKIE, "")
        secret = secret if re.fullmatch(r"[0-9a-f]{32}", secret) else ""
        phone = self._directory.find(secret)
        door = self._directory.door
        if not (phone.requests if phone else self._strangers(request.remote)).take():
            raise web.HTTPTooManyRequests
        _check_source(request)
        code, _, name = request.path[1:].partition("/")
        if not door.lets_in(code, secret, is_member=phone is not None):
            return self._turn_away(request, 404, REMOVED if door.removed(secret) else WRONG_CODE)
        match request.method, name:
            case "GET" | "HEAD", "":
                return self._serve_page(code, secret)
            case "GET" | "HEAD", _:
                return self._serve_file(name)
            case "POST", "sync" if not secret:
                return self._turn_away(request, 401, NO_COOKIE)
            case "POST", "sync":
                body = await _body(request, limits.LONGEST_SYNC)
                if self._farewell:
                    return await self._send_farewell(request, secret, self._farewell)
                return self._sync(secret, body)
            case "POST", "sound" if phone and phone.view.player:
                return self._sound(phone, request, await _body(request, limits.LONGEST_SOUND))
            case "POST", "sound":
                raise web.HTTPUnauthorized
        raise web.HTTPNotFound

    def _turn_away(self, request: web.BaseRequest, status: int, why: Status) -> web.Response:
        """A page of its own for a browser that opens the address, and JSON for an open page."""
        if request.method == "POST":
            response = web.json_response(body=msgspec.json.encode(why), status=status)
        else:
            words = {"headline": html.escape(why.headline), "detail": html.escape(why.detail)}
            page = self._notice.substitute(words)
            response = web.Response(status=status, text=page, content_type="text/html")
            response.headers["Content-Security-Policy"] = NOTICE_POLICY
        response.force_close()
        return response

    async def _send_farewell(
        self, request: web.BaseRequest, secret: str, farewell: Status
    ) -> web.Response:
        response = self._turn_away(request, 410, farewell)
        response.headers.update(HEADERS)
        await response.prepare(request)
        await response.write_eof()  # first, since the server may close as soon as it is noted
        self._directory.door.note_closed(secret)
        return response

    def _serve_page(self, code: str, secret: str) -> web.Response:
        """The cookie, unlike a page's own storage, follows a phone from HTTP to HTTPS."""
        response = web.Response(text=self._page.substitute(code=code), content_type="text/html")
        response.enable_compression()
        secret = secret or secrets.token_hex(SECRET_BYTES)
        response.set_cookie(COOKIE, secret, max_age=A_DAY, httponly=True, samesite="Lax")
        self._directory.door.note_visit(secret)
        return response

    def _serve_file(self, name: str) -> web.Response:
        if path := self._files.get(name):
            response = web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix])
            response.enable_compression()
            return response
        if picture := self._pictures.get(name.removesuffix(".png")):
            headers = {"Cache-Control": f"private, max-age={A_DAY}"}
            return web.Response(body=picture, content_type="image/png", headers=headers)
        raise web.HTTPNotFound

    def _sync(self, secret: str, body: bytes) -> web.Response:
        try:
            sync = msgspec.json.decode(body, type=Sync)
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest from None
        self._directory.door.note_open(secret)
        reply = self._directory.sync(secret, sync, self._clock())
        return web.json_response(body=msgspec.json.encode(reply))

    def _sound(self, phone: Phone, request: web.BaseRequest, pcm: bytes) -> web.Response:
        feed = phone.feed or Feed()
        try:
            stream, first = int(request.query["stream"]), int(request.query["first"])
            feed.receive(stream, first, pcm, self._clock())
        except (KeyError, ValueError):
            raise web.HTTPBadRequest from None
        except OutOfOrder:
            raise web.HTTPConflict from None
        phone.feed = feed
        return web.Response(status=204)


def _check_source(request: web.BaseRequest) -> None:
    """Another site can give its own name to this address, or post to it from its own page."""
    address, port, *_ = request.get_extra_info("sockname", ("", 0))
    address = in_url(address)
    host = request.headers.get("Host")
    usual_port = 443 if request.secure else 80
    if host != (address if port == usual_port else f"{address}:{port}"):
        raise web.HTTPForbidden
    own = f"{request.scheme}://{host}"
    if request.headers.get("Origin", None if request.method == "POST" else own) != own:
        raise web.HTTPForbidden


async def _body(request: web.BaseRequest, longest: int) -> bytes:
    if request.content_length is None:
        raise web.HTTPLengthRequired
    if request.content_length > longest:
        raise web.HTTPRequestEntityTooLarge(longest, request.content_length)
    return await request.read()
