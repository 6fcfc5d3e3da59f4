"""Finding the model, and downloading it from a server on loopback."""

import hashlib
import http.server
import io
import os
import ssl
import stat
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from tests.support.requirements import require_programs
from voicegame.cli.model import model_for_terminal
from voicegame.errors import UserError
from voicegame.storage import model, model_archive, model_download
from voicegame.storage.model import PROJECT, downloaded_model, find_model, obtain_model
from voicegame.storage.model_archive import Cancelled

WEIGHTS = os.urandom(400_000)


def zipped(*extra, name="small/am/final.mdl"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as bundle:
        for member in (name, *extra):
            bundle.writestr(member, WEIGHTS)
    return file.getvalue()


def make_model(folder):
    (folder / "am").mkdir(parents=True)
    (folder / "am" / "final.mdl").write_bytes(WEIGHTS)
    return folder


def is_whole(folder):
    return (folder / "am" / "final.mdl").read_bytes() == WEIGHTS


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def obtain(progress=lambda done, total: None, cancelled=lambda: False):
    return obtain_model(None, progress, cancelled)


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    """The `models/` folder of a clone that has no model yet."""
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "README.md").touch()
    monkeypatch.setattr(model, "PROJECT", tmp_path)
    monkeypatch.chdir(tmp_path / "models")
    monkeypatch.delenv("VOICEGAME_MODEL", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "models"


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.paths.append(self.path)
        self.send_response(404 if server.fault == "missing" else 200)
        if server.fault != "no length":
            self.send_header("Content-Length", str(len(server.body)))
        self.end_headers()
        self.wfile.write(server.body[:100_000] if server.fault in ("cut", "hang") else server.body)
        if server.fault == "hang":
            server.finished.wait(30)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.body, server.fault, server.paths = zipped(), None, []
    server.finished, server.handle_error = threading.Event(), lambda *_: None
    server.url = f"http://127.0.0.1:{server.server_port}/"
    server.start = threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start
    monkeypatch.setenv("VOICEGAME_MODEL_URL", server.url)
    monkeypatch.setattr(model_download, "SHA256", hashlib.sha256(server.body).hexdigest())
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def server(mirror):
    mirror.start()
    return mirror


def test_the_search_goes_from_the_option_to_the_cache(models, tmp_path, monkeypatch):
    assert find_model(None) is None
    assert make_model(downloaded_model()) == find_model(None)
    assert make_model(models / "small" / "small") == find_model(None)
    monkeypatch.setenv("VOICEGAME_MODEL", str(make_model(tmp_path / "variable")))
    assert find_model(None) == tmp_path / "variable"
    assert find_model(str(make_model(tmp_path / "option"))) == tmp_path / "option"


def test_a_wrong_folder_is_an_error_and_never_a_download(server, tmp_path, monkeypatch):
    with pytest.raises(UserError, match=r"no model folder .*--model"):
        obtain_model(str(tmp_path / "gone"), print, bool)
    monkeypatch.setenv("VOICEGAME_MODEL", str(tmp_path))
    with pytest.raises(UserError, match=r"not a Vosk model.*VOICEGAME_MODEL"):
        obtain()
    assert not server.paths


def test_a_dropped_zip_is_unpacked_once(models):
    (models / "Model (1).ZIP").write_bytes(zipped("__MACOSX/small/am/._final.mdl"))
    found = find_model(None)
    (found / "mark").touch()
    assert is_whole(found) and (find_model(None) / "mark").exists()


def link():
    member = zipfile.ZipInfo("small/link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: zipped("../outside"), "unsafe"),
        (lambda: zipped("small\\..\\..\\outside"), "unsafe"),
        (lambda: zipped("C:/outside"), "unsafe"),
        (lambda: zipped(link()), "unsafe"),
        (lambda: zipped("a", "b", "c"), "small Vosk model"),
        (lambda: zipped(name="holiday.jpg"), "holds no Vosk model"),
        (lambda: zipped()[:-500], "damaged"),
        (lambda: zipped().replace(WEIGHTS[:8], b"12345678"), "damaged"),
    ],
)
def test_a_bad_zip_is_refused_and_leaves_nothing(make, said, models, home, monkeypatch):
    monkeypatch.setattr(model_archive, "MOST_BYTES", 3 * len(WEIGHTS))
    (models / "model.zip").write_bytes(make())
    with pytest.raises(UserError, match=said):
        find_model(None)
    assert not files_in(home)


@pytest.mark.parametrize("fault", [None, "no length"])
def test_the_download_shows_progress_and_happens_once(server, home, fault):
    server.fault, seen = fault, []
    assert is_whole(obtain(lambda done, total: seen.append(done / total)))
    assert seen == sorted(seen) and seen[0] == 0 < seen[1] < seen[-1] == 1
    assert obtain() == downloaded_model() and len(files_in(home)) == 1
    assert server.paths == [f"/{model_download.NAME}.zip"]


def test_the_terminal_gets_a_bar_that_stays_off_standard_output(server, capsys):
    assert is_whole(model_for_terminal(None))
    printed = capsys.readouterr()
    assert printed.out == "" and f"[{'#' * 30}]" in printed.err


def test_a_mirror_is_held_to_the_checksum_unless_it_states_another(server, home, monkeypatch):
    server.body = zipped("small/other")
    with pytest.raises(UserError, match="wrong checksum"):
        obtain()
    assert not files_in(home)
    stated = hashlib.sha256(server.body).hexdigest().upper()
    monkeypatch.setenv("VOICEGAME_MODEL_URL", f"{server.url}mine.zip#sha256={stated}")
    assert is_whole(obtain()) and server.paths[-1] == "/mine.zip"


@pytest.mark.parametrize(
    ("fault", "said"), [("missing", "404"), ("cut", "broke off"), ("hang", "stopped answering")]
)
def test_a_broken_download_leaves_nothing_and_the_next_works(
    server, home, monkeypatch, fault, said
):
    server.fault = fault
    with monkeypatch.context() as patch, pytest.raises(UserError, match=f"{said}.*models folder"):
        patch.setattr(model_download, "TIMEOUT", 0.3 if fault == "hang" else 20)
        obtain()
    assert not files_in(home)
    server.fault = None
    assert is_whole(obtain())


def test_cancelling_does_not_wait_for_a_silent_server(server, home):
    server.fault, seen = "hang", []
    with pytest.raises(Cancelled):
        obtain(lambda done, total: seen.append(done), lambda: 100_000 in seen)
    assert not files_in(home)


def test_an_endless_download_is_refused(server, monkeypatch):
    monkeypatch.setattr(model_download, "MOST_BYTES", 1000)
    with pytest.raises(UserError, match="not a small model"):
        obtain()


def test_what_a_kill_or_a_cleaner_left_is_replaced(server, home):
    stale = make_model(downloaded_model().parent / ".partial-old")
    os.utime(stale, (0, 0))
    (downloaded_model() / "am").mkdir(parents=True)
    assert is_whole(obtain()) and len(files_in(home)) == 1


def test_a_kill_is_cleared_up_by_the_next_start_that_needs_no_download(home):
    make_model(downloaded_model())
    dies = (
        "import os, pathlib, sys; from voicegame.storage.model_archive import scratch_in\n"
        "with scratch_in(pathlib.Path(sys.argv[1])) as at: (at / 'model.zip').touch(); os._exit(9)"
    )
    with model_archive.scratch_in(downloaded_model().parent) as in_use:
        subprocess.run([sys.executable, "-c", dies, downloaded_model().parent], cwd=PROJECT)
        assert list(home.rglob("model.zip"))
        find_model(None)
        assert set(downloaded_model().parent.iterdir()) == {downloaded_model(), in_use}


@pytest.fixture
def scanner(monkeypatch):
    """Refuses as many renames as it has items, as a virus scanner on Windows does."""
    refusals = []

    def rename(source, target, rename=Path.rename):
        if refusals:
            raise refusals.pop()
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename)
    return refusals


def test_a_virus_scanner_is_waited_for(server, scanner):
    scanner += [PermissionError(13, "Access is denied")] * 3
    assert is_whole(obtain()) and len(server.paths) == 1 and not scanner


def test_a_scanner_that_never_lets_go_is_named_and_the_wait_can_be_cancelled(
    server, scanner, monkeypatch
):
    scanner += [PermissionError(13, "Access is denied")] * 100
    with pytest.raises(Cancelled):
        obtain(cancelled=lambda: len(scanner) < 99)
    monkeypatch.setattr(model_archive, "SCANNER_SECONDS", 0.1)
    with pytest.raises(UserError, match="virus scanner"):
        obtain()


def test_the_app_looks_beside_its_program_and_then_inside_itself(models, tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").unlink()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "app" / "voicegame"))
    assert make_model(models / "packed") == find_model(None)
    assert make_model(tmp_path / "app" / "models" / "mine") == find_model(None)


def test_a_second_game_may_finish_first(server):
    def other_game(done, total):
        if not done:
            make_model(downloaded_model())

    assert is_whole(obtain(other_game))


def test_a_cache_that_cannot_be_written_is_explained(server, home):
    (home / "cache").touch()
    with pytest.raises(UserError, match="VOICEGAME_HOME"):
        obtain()


def test_https_works_without_system_certificates_and_only_if_trusted(
    request, tmp_path, monkeypatch
):
    require_programs("openssl")
    mirror = request.getfixturevalue("mirror")  # only now: one that never starts cannot be shut
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    more = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *more], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    mirror.socket = context.wrap_socket(mirror.socket, server_side=True)
    mirror.start()
    monkeypatch.setenv("VOICEGAME_MODEL_URL", mirror.url.replace("http", "https"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))
    with pytest.raises(UserError, match="certificate is not trusted"):
        obtain()
    monkeypatch.setattr("certifi.where", lambda: str(certificate))
    assert is_whole(obtain())


def test_tests_cannot_reach_the_models_site(monkeypatch):
    monkeypatch.delenv("VOICEGAME_MODEL_URL")
    with pytest.raises(UserError, match="from file:"):
        obtain()
