"""The self-signed certificate without which no browser gives a page its microphone."""

import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from voicegame.storage.files import Document, read_json, write_json
from voicegame.storage.folders import config_dir

VERSION = 1
LIFE = timedelta(days=800)  # Apple refuses more than 825
MARGIN = timedelta(days=2)  # for a phone whose clock is off


def certificate_file() -> Path:
    return config_dir() / "certificate.json"


def tls_context(address: str, keep: bool) -> ssl.SSLContext:
    """A kept certificate serves again, so that a phone which has accepted it is not asked again."""

    def parse(document: Document) -> ssl.SSLContext | None:
        stored = x509.load_pem_x509_certificate(document["certificate"].encode())
        is_fresh = datetime.now(UTC) < stored.not_valid_after_utc - MARGIN
        return _context(document) if is_fresh and document["address"] == address else None

    if keep and (context := read_json(certificate_file(), VERSION, parse)):
        return context
    document = _issue(address)
    if keep:
        write_json(certificate_file(), VERSION, document)  # readable by its owner alone
    return _context(document)


def _issue(address: str) -> Document:
    key, since = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - MARGIN
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "voicegame")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(since + LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    public = certificate.public_bytes(pem)
    return {"address": address, "certificate": public.decode(), "key": secret.decode()}


def _context(document: Document) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:  # `ssl` takes only a file; the folder is private
        path = Path(folder, "pair.pem")
        path.write_text(document["certificate"] + document["key"], encoding="ascii")
        try:
            context.load_cert_chain(path, password="")
        except OSError as error:  # OpenSSL may report a broken key as a missing file
            raise ValueError("the key does not fit the certificate") from error
    return context
