"""Web sites on 127.0.0.1, behind a resolver that knows no other address."""

import datetime
import socket

import pytest

from tests.support.loopback import Server


@pytest.fixture
def lookups(monkeypatch):
    """The names that were looked up."""
    asked = []

    def resolve(host):
        asked.append(host)
        if host not in ("site.test", "inner.test", "127.0.0.1"):
            raise socket.gaierror
        return ["127.0.0.1"]

    monkeypatch.setattr("omniio_langgraph.providers.web.addresses.resolve", resolve)
    return asked


@pytest.fixture
def site(lookups):
    with Server() as server:
        server.address = f"http://site.test:{server.port}"
        yield server


def certificate_for(name, folder):
    """A self-signed certificate and its key, in one file."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key, owner = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={name}")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    unsigned = x509.CertificateBuilder(owner, owner, key.public_key(), 1, now - day, now + day)
    signed = unsigned.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False).sign(key, hashes.SHA256())
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (path := folder / "site.pem").write_bytes(secret + signed.public_bytes(Encoding.PEM))
    return path
