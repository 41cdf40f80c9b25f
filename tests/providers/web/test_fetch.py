"""Every name here resolves to 127.0.0.1, where the only listeners that are addressed are the test's own."""

import gzip
import ipaddress
import itertools
import ssl
import time

import pytest

from omniio_langgraph import ProviderError
from omniio_langgraph.config import load_settings
from omniio_langgraph.providers.web.addresses import is_public
from omniio_langgraph.providers.web.fetch import fetch
from tests.support.loopback import Reply, Server
from tests.support.services import png
from tests.support.sites import certificate_for


@pytest.fixture
def get(tmp_path):
    return lambda url, **rules: fetch(url, tmp_path / "got", load_settings({"fetch": {"allow": ["site.test"]} | rules}))


def moved(to):
    return Reply(status=302, headers={"location": to})


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.9",
        "192.168.1.1",
        "169.254.0.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "::ffff:127.0.0.1",
        "::127.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_no_form_of_a_private_address_counts_as_public(address):
    assert not is_public(ipaddress.ip_address(address))


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f::1", "64:ff9b::5db8:d70e"])
def test_ordinary_addresses_are_public(address):
    assert is_public(ipaddress.ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "inner.test", "site.test@inner.test"])
def test_a_loopback_address_is_refused_before_any_connection(site, get, host):
    with pytest.raises(ProviderError, match=r"private or loopback.*\[fetch\]"):
        get(f"http://{host}:{site.port}/")
    assert not site.requests


@pytest.mark.parametrize("rules", [{"allow": ["INNER.test"]}, {"allow": ["127.0.0.0/8"]}, {"allow_private": True}])
def test_the_configuration_can_allow_it(site, get, rules):
    site.routes = {"GET /a.txt": b"hello"}
    assert get(f"http://inner.test:{site.port}/a.txt", **rules).read_bytes() == b"hello"


def test_a_redirect_is_held_to_the_same_rules(site, get):
    with Server({"GET /": b"secret"}) as inner:
        site.routes = {"GET /": moved(f"http://inner.test:{inner.port}/")}
        with pytest.raises(ProviderError, match=r"inner\.test is a private"):
            get(site.address)
    assert not inner.requests


def test_the_connection_goes_to_the_address_that_was_checked(site, get, lookups):
    site.routes = {"GET /": b"hello"}
    get(site.address)
    assert lookups == ["site.test"]  # a name that only the injected resolver knows, asked for once
    assert site.requests[0].headers["host"] == f"site.test:{site.port}"


def test_a_certificate_is_checked_against_the_name(get, lookups, tmp_path, monkeypatch):
    pem = certificate_for("site.test", tmp_path)
    (serving := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.load_verify_locations(pem)
    monkeypatch.setattr("omniio_langgraph.providers.web.connection.tls", lambda: trusting)
    with Server({"GET /": b"hello"}, tls=serving) as server:
        assert get(f"https://site.test:{server.port}/").read_bytes() == b"hello"
        with pytest.raises(ProviderError, match="CERTIFICATE_VERIFY_FAILED"):
            get(f"https://inner.test:{server.port}/", allow_private=True)


def test_redirects_carry_cookies_and_have_a_limit(site, get):
    site.routes = {
        "GET /": Reply(status=302, headers={"location": "/next", "set-cookie": "seen=1"}),
        "GET /next": lambda request: request.headers["cookie"].encode(),
        "GET /round": moved("/round"),
    }
    assert get(site.address).read_bytes() == b"seen=1"
    with pytest.raises(ProviderError, match="more than 3 times"):
        get(f"{site.address}/round", max_redirects=3)


@pytest.mark.parametrize(
    "reply",
    [
        Reply(bytes(20_000)),
        Reply(itertools.repeat(bytes(4096))),
        Reply(gzip.compress(bytes(1_000_000)), headers={"content-encoding": "gzip"}),
    ],
    ids=["stated", "endless", "packed"],
)
def test_a_body_past_the_size_limit_is_refused_and_leaves_no_file(site, get, tmp_path, reply):
    site.routes = {"GET /": reply}
    with pytest.raises(ProviderError, match=r"larger than 0\.01 MB"):
        get(site.address, max_megabytes=0.01)
    assert not list(tmp_path.glob("got/*"))


def test_a_server_that_drips_runs_out_of_time(site, get):
    site.routes = {"GET /": Reply(time.sleep(0.02) or b"." for _ in itertools.count())}
    with pytest.raises(ProviderError, match=r"more than 0\.2 s"):
        get(site.address, timeout_seconds=0.2)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("file:///notes.txt", "Only http"),
        ("notes.txt", "Only http"),
        ("http://[", "not a valid|not found"),
        ("http://unknown.test/", "not found"),
    ],
)
def test_a_bad_address_gets_its_cause(get, lookups, url, cause):
    with pytest.raises(ProviderError, match=cause):
        get(url)


def test_a_content_blocks_address_is_fetched_by_the_same_rules(site, make_omni):
    site.routes = {"GET /kite": png((64, 48))}
    message = [{"type": "image", "url": f"{site.address}/kite"}]
    plan = {"tasks": [{"id": "a", "skill": "generate-markdown", "prompt": "Kites"}]}
    assert "private or loopback" in make_omni().run(message, plan=plan).problems[0] and not site.requests
    turn = make_omni(config={"fetch": {"allow": ["site.test"]}}).run(message, plan=plan)
    assert [asset["measured"]["width"] for asset in turn.assets.values() if asset["type"] == "image"] == [64]


def test_an_error_names_the_status_but_no_signature(site, get):
    with pytest.raises(ProviderError, match="/gone answered 404") as raised:
        get(f"{site.address}/gone?token=hunter2")
    assert "hunter2" not in str(raised.value)


def test_a_file_is_named_by_the_server_but_stays_in_its_folder(site, get, tmp_path):
    site.routes = {"GET /dl": Reply(b"x", headers={"content-disposition": 'attachment; filename="../../report.pdf"'})}
    assert [get(f"{site.address}/dl") for _ in "ab"] == [tmp_path / "got/report.pdf", tmp_path / "got/report-2.pdf"]
