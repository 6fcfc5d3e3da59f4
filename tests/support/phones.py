"""A phone as the server meets it, and Chromium as one. Both stay on loopback."""

import contextlib
import http.client
import json
import shutil
import ssl
from itertools import count
from urllib.parse import urlsplit

from tests.support.requirements import require_programs


class Client:
    """It keeps its cookie, as a browser does, and opens a connection for each request."""

    def __init__(self, url, secure=False):
        parts = urlsplit(url)
        assert parts.hostname in ("127.0.0.1", "::1")
        self._netloc = parts.netloc
        self.address, self.code, self.secure = (parts.hostname, parts.port), parts.path[1:], secure
        self.cookie, self._numbers = "", count(1)

    def request(self, method, name="", body=None, **headers):
        """Return the response, with its `body` read. A header that is None is left out."""
        if self.secure:
            trusting = ssl._create_unverified_context()
            connection = http.client.HTTPSConnection(*self.address, timeout=30, context=trusting)
        else:
            connection = http.client.HTTPConnection(*self.address, timeout=30)
        origin = f"{'https' if self.secure else 'http'}://{self._netloc}"
        headers = {"Origin": origin, "Cookie": self.cookie, **headers}
        path = f"/{self.code}/{name}".rstrip("/") or "/"
        with contextlib.closing(connection):
            connection.request(method, path, body, {k: v for k, v in headers.items() if v})
            response = connection.getresponse()
            response.body = response.read()
        self.cookie = response.getheader("Set-Cookie", self.cookie).split(";")[0]
        return response

    def sync(self, *actions, **headers):
        numbered = [{"number": next(self._numbers), "at": 0, **action} for action in actions]
        body = json.dumps({"visit": "one", "sent": 0, "actions": numbered})
        return self.request("POST", "sync", body, **headers)

    def join(self, sign, name=""):
        self.request("GET")
        self.sync({"kind": "join", "sign": sign, "name": name})
        return self

    def take_up(self, sign):
        self.request("GET")
        self.sync({"kind": "i am", "sign": sign})
        return self

    def sound(self, first, pcm=bytes(1280), stream=1):
        return self.request("POST", f"sound?stream={stream}&first={first}", pcm).status

    @property
    def view(self):
        return json.loads(self.sync().body)["view"]

    @property
    def status(self):
        return "{headline}. {detail}".format(**self.view["status"])


@contextlib.contextmanager
def chromium(microphone):
    """A browser whose microphone plays a WAV file over and over, read anew at each start."""
    require_programs("chromium")
    from playwright.sync_api import sync_playwright

    arguments = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        "--renderer-process-limit=1",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=arguments
        )
        with contextlib.closing(browser):
            yield browser
