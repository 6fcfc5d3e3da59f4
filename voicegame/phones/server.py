"""Takes connections on a thread of its own: HTTP and HTTPS on one port, and only so many.

asyncio's and aiohttp's own servers speak one of the two on a port, and show a connection only after
its handshake, which is too late to limit it. So the accepting is done here.
"""

import asyncio
import contextlib
import logging
import socket
import ssl
import threading
import time
from functools import lru_cache

from aiohttp import web

from voicegame.errors import UserError
from voicegame.phones import limits
from voicegame.phones.addresses import Place, is_neighbour, listen_at
from voicegame.phones.certificate import tls_context
from voicegame.phones.messages import Status
from voicegame.phones.site import Site

TLS_HANDSHAKE = b"\x16"
TICK = 0.25
_SILENT = logging.Logger("phones", logging.CRITICAL)  # a malformed request is nothing to print


class Server:
    """Listens from its making until `close`. Raises `UserError` if it cannot."""

    def __init__(self, place: Place, site: Site, keep_certificate: bool) -> None:
        self._listener, self.address = listen_at(place)
        self.port: int = self._listener.getsockname()[1]
        try:
            self._site, self._tls = site, tls_context(self.address, keep_certificate)
        except OSError as error:
            self._listener.close()
            raise UserError(
                f"The certificate for phones cannot be written ({error}). Free some disk space."
            ) from None
        self._peers: dict[asyncio.Task[None], tuple[str, socket.socket]] = {}
        self._served_at: dict[asyncio.BaseTransport | None, float] = {}
        self._loop = asyncio.SelectorEventLoop()  # Windows' usual loop cannot watch a socket
        self._serving = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def close(self, farewell: Status) -> None:
        """Tell the open pages why, and stop listening."""
        self._site.say_farewell(farewell)
        self._loop.call_soon_threadsafe(self._serving.cancel)
        self._thread.join()
        self._loop.close()

    def _run(self) -> None:
        with self._listener, contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._serving)
        while tasks := asyncio.all_tasks(self._loop):
            for task in tasks:
                task.cancel()
            self._loop.run_until_complete(asyncio.gather(*tasks, return_exceptions=True))

    async def _serve(self) -> None:
        http = web.Server(
            self._answer, access_log=None, logger=_SILENT, auto_decompress=False, lingering_time=1
        )
        arrivals = lru_cache(256)(lambda _: limits.TokenBucket(limits.CONNECTIONS_A_SECOND))
        self._listener.setblocking(False)
        while True:
            try:
                connection, (peer, *_) = await self._loop.sock_accept(self._listener)
            except OSError:  # the caller has hung up, or the network has gone
                await asyncio.sleep(TICK)
                continue
            peers = [address for address, each in self._peers.values() if each.fileno() >= 0]
            is_full = len(peers) >= limits.MOST_CONNECTIONS
            is_greedy = peers.count(peer) >= limits.MOST_CONNECTIONS_EACH
            is_stranger = not is_neighbour(self.address, peer)
            if is_full or is_greedy or is_stranger or not arrivals(peer).take():
                connection.close()
            else:
                task = self._loop.create_task(self._attend(connection, http))
                self._peers[task] = peer, connection
                task.add_done_callback(self._peers.pop)
            await asyncio.sleep(0)  # a flood of connections must leave the others their turn

    async def _attend(self, connection: socket.socket, http: web.Server) -> None:
        try:
            async with asyncio.timeout(limits.IDLE_SECONDS):
                tls = await self._tls_for(connection)
                transport, _ = await self._loop.connect_accepted_socket(http, connection, ssl=tls)
        except (OSError, asyncio.CancelledError):  # a phone that distrusts the certificate hangs up
            return connection.close()
        self._served_at[transport] = time.monotonic()
        try:
            while time.monotonic() < self._served_at[transport] + limits.IDLE_SECONDS:
                if connection.fileno() < 0:
                    return
                await asyncio.sleep(TICK)
        finally:
            del self._served_at[transport]
            if connection.fileno() >= 0:
                transport.abort()

    async def _tls_for(self, connection: socket.socket) -> ssl.SSLContext | None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        has_spoken = asyncio.Event()
        self._loop.add_reader(connection, has_spoken.set)
        try:
            await has_spoken.wait()
        finally:
            self._loop.remove_reader(connection)
        return self._tls if connection.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE else None

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        response = await self._site.answer(request)
        if request.transport in self._served_at:
            self._served_at[request.transport] = time.monotonic()
        return response
