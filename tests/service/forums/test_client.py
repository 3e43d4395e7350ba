import socket
import threading
from contextlib import closing
from datetime import timedelta

import pytest

from service.forums.client import USER_AGENT, HttpClient, without_session
from service.forums.faults import explain
from service.forums.ports import ForumError, ForumFault
from tests.service.forums.loopback import Answer, failure, redirect, serving


@pytest.fixture
def client_of(serve, cleanup):
    def start(respond):
        server = serve(respond)
        return server, cleanup.enter_context(closing(HttpClient(server.url)))

    return start


@pytest.mark.parametrize(
    "url",
    ["", "тема", "ftp://127.0.0.1/", "file:///topic.html", "http://", "http://[", "http://a:b@127.0.0.1/"],
)
def test_only_a_plain_web_address_is_taken(connect, url):
    assert failure(connect(url).read_tail, {}).fault == ForumFault.BAD_URL


def test_a_board_that_is_down_is_unreachable(connect):
    with serving(lambda request: None) as server:
        assert failure(connect(server.url).read_tail, {}).fault == ForumFault.UNREACHABLE


def test_the_user_agent_and_cookies_follow_a_redirect_within_the_site(client_of):
    server, client = client_of(
        lambda request: "Тема" if request.path == "/new" else redirect("/new", **{"Set-Cookie": "a=1"})
    )

    assert client.get(server.url).text == "Тема"
    assert [request.headers["User-Agent"] for request in server.requests] == [USER_AGENT] * 2
    assert server.requests[1].headers["Cookie"] == "a=1"


def test_a_redirect_to_another_site_is_not_followed(client_of, serve):
    stranger = serve(lambda request: "")
    server, client = client_of(lambda request: redirect(stranger.url, 307))

    assert failure(client.get, server.url).detail == stranger.url
    assert failure(client.post, server.url, b"password=1", server.url).fault == ForumFault.BAD_URL
    assert stranger.requests == []


@pytest.fixture
def socks_proxy(cleanup, monkeypatch):
    """Its port. It plays the forum too, so nothing leaves this machine."""
    for name in ("http", "https", "all", "no"):
        monkeypatch.delenv(f"{name}_proxy", raising=False)
        monkeypatch.delenv(f"{name.upper()}_PROXY", raising=False)
    listener = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))

    def answer():
        with listener.accept()[0] as peer:
            for reply in (b"\5\0", b"\5\0\0\1" + bytes(6), b"HTTP/1.0 200 OK\r\n\r\nproxied"):
                peer.recv(4096)
                peer.sendall(reply)

    threading.Thread(target=answer, daemon=True).start()
    return listener.getsockname()[1]


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_in_the_environment_is_used(socks_proxy, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{socks_proxy}")
    monkeypatch.setenv("HTTPS_PROXY", "socks4://127.0.0.1:1")  # Of no concern to a plain HTTP board.

    with closing(HttpClient("http://forum.invalid/")) as client:
        assert client.get("http://forum.invalid/").text == "proxied"


def test_a_proxy_of_an_unknown_kind_is_named_as_the_cause(monkeypatch):
    monkeypatch.setenv("http_proxy", "socks4://127.0.0.1:1")

    assert failure(HttpClient, "http://forum.invalid/").fault == ForumFault.PROXY


def test_a_page_of_gibberish_is_refused_with_its_cause(client_of):
    server, client = client_of(lambda request: Answer("\1\2\3" * 100))

    assert failure(client.get, server.url).fault == ForumFault.GARBLED


def test_a_loop_of_redirects_ends(client_of):
    server, client = client_of(lambda request: redirect("/"))

    assert failure(client.get, server.url).fault == ForumFault.SERVER


def test_an_oversized_reply_is_dropped(client_of, monkeypatch):
    monkeypatch.setattr("service.forums.client.MAX_REPLY_BYTES", 1000)
    server, client = client_of(lambda request: "x" * 1001)

    assert failure(client.get, server.url).fault == ForumFault.TOO_LARGE


@pytest.mark.parametrize(
    ("status", "header", "fault", "wait"),
    [
        (429, "600", ForumFault.FLOOD, timedelta(minutes=10)),
        (429, "soon", ForumFault.FLOOD, timedelta(minutes=1)),
        (503, "Fri, 01 Jan 2100 00:00:00 GMT", ForumFault.SERVER, timedelta(days=1)),
    ],
)
def test_a_board_that_asks_for_a_pause_gets_it(client_of, status, header, fault, wait):
    server, client = client_of(lambda request: Answer("", status, {"Retry-After": header}))

    first, second = failure(client.get, server.url), failure(client.get, server.url)

    assert (first.fault, first.retry_after) == (fault, wait)
    assert timedelta() < second.retry_after <= wait
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("url", "bare"),
    [("t.php?t=2&sid={}#p3", "t.php?t=2#p3"), ("t.php?s={}&t=2", "t.php?t=2"), ("t.php?sid={}", "t.php")],
)
def test_session_ids_are_taken_out_of_addresses(url, bare):
    assert without_session(url.format("0f" * 16)) == bare


@pytest.mark.parametrize("fault", ForumFault)
def test_every_fault_is_explained_in_russian(fault):
    for error in (ForumError(fault), ForumError(fault, "слова форума", timedelta(seconds=2))):
        assert explain(error).count(". ") >= 1
        assert "\n" not in explain(error)
        assert "А" <= explain(error)[0] <= "Я"
