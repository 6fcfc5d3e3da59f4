"""Answers a request: checks who asks, and serves the page, a sync or a packet of sound."""

import re
import secrets
from collections.abc import Callable, Mapping
from functools import lru_cache

import msgspec
from aiohttp import web

from voicegame.assets import ASSETS
from voicegame.phones import limits
from voicegame.phones.feed import Feed, OutOfOrder
from voicegame.phones.messages import Sync
from voicegame.phones.roster import SECRET_BYTES, Phone, Roster

PAGE = ASSETS / "phone"
TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "png": "image/png"}
COOKIE = "voicegame"
A_DAY = 86_400
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "voicegame",
}
SCAN_AGAIN = "This is not the table's code. Scan the one on the laptop."


class Site:
    """`pictures` are PNGs by call sign. `clock` tells the time on the sample clock."""

    def __init__(
        self, roster: Roster, pictures: Mapping[str, bytes], clock: Callable[[], float]
    ) -> None:
        self._roster, self._clock = roster, clock
        self._files = {f"{sign}.png": picture for sign, picture in pictures.items()}
        for path in PAGE.iterdir():
            if path.suffix[1:] in TYPES:
                self._files[path.name] = path.read_bytes()
        self._page = self._files.pop("page.html")
        self._strangers = lru_cache(256)(lambda _: limits.TokenBucket(limits.REQUESTS_A_SECOND))

    async def answer(self, request: web.BaseRequest) -> web.Response:
        try:
            response = await self._route(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=refusal.text)
            response.force_close()
        response.headers.update(HEADERS)
        return response

    async def _route(self, request: web.BaseRequest) -> web.Response:
        secret = request.cookies.get(COOKIE, "")
        secret = secret if re.fullmatch(r"[0-9a-f]{32}", secret) else ""
        phone = self._roster.find(secret)
        if not (phone.requests if phone else self._strangers(request.remote)).take():
            raise web.HTTPTooManyRequests
        _check_source(request)
        code, _, name = request.path[1:].partition("/")
        if not self._roster.lets_in(code, phone):
            raise web.HTTPNotFound(text=SCAN_AGAIN)
        match request.method, name:
            case "GET" | "HEAD", "":
                return self._serve_page(code, secret)
            case "GET" | "HEAD", _ if name in self._files:
                return web.Response(body=self._files[name], content_type=TYPES[name.split(".")[1]])
            case "POST", "sync" if secret:
                return self._sync(secret, await _body(request, limits.LONGEST_SYNC))
            case "POST", "sound" if phone and phone.view.sign:
                return self._sound(phone, request, await _body(request, limits.LONGEST_SOUND))
            case "POST", "sync" | "sound":
                raise web.HTTPUnauthorized
        raise web.HTTPNotFound

    def _serve_page(self, code: str, secret: str) -> web.Response:
        """The cookie, unlike a page's own storage, follows a phone from HTTP to HTTPS."""
        page = self._page.replace(b"$code", code.encode())
        response = web.Response(body=page, content_type=TYPES["html"])
        secret = secret or secrets.token_hex(SECRET_BYTES)
        response.set_cookie(COOKIE, secret, max_age=A_DAY, httponly=True, samesite="Lax")
        return response

    def _sync(self, secret: str, body: bytes) -> web.Response:
        try:
            sync = msgspec.json.decode(body, type=Sync)
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest from None
        reply = self._roster.sync(secret, sync, self._clock())
        return web.Response(body=msgspec.json.encode(reply), content_type="application/json")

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
    address, port = request.get_extra_info("sockname", ("", 0))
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
