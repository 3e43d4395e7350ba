"""HTTP for one board: polite, bounded, and never to another host."""

import re
import ssl
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from urllib.parse import urljoin
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from parsers.markup.charsets import decode
from service.forums.ports import ForumError, ForumFault

# phpBB ends a session whose User-Agent changes, so this holds no version.
USER_AGENT = "Mozilla/5.0 (compatible; Nochnik; forum Mafia host)"
MAX_REPLY_BYTES = 8 * 1024 * 1024
MAX_REDIRECTS = 8
MAX_ADDRESS = 2000
SILENCE_SECONDS = 20
REPLY_SECONDS = 60
GAP_SECONDS = 0.5
DEFAULT_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(days=1)

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HOST = re.compile(r"[\w.:-]+")
_SESSION_ID = re.compile(r"(?<=[?&])(?:sid|s|PHPSESSID)=[0-9a-f]{26,}(?:&|(?=#)|$)")


@dataclass(frozen=True, slots=True)
class HttpReply:
    url: str
    text: str
    encoding: str
    sent_at: datetime  # By the board's clock: what its «Сегодня» means.
    status: int = 200


def without_session(url: str) -> str:
    """Session ids change between fetches and give away a login, so they are never kept."""
    bare, found = _SESSION_ID.subn("", url)
    return re.sub(r"[?&](?=#|$)", "", bare) if found else url


def web_address(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url.strip())
        usable = parsed.scheme in ("http", "https") and _HOST.fullmatch(parsed.host)
    except (httpx.InvalidURL, ValueError):
        raise ForumError(ForumFault.BAD_URL) from None
    if not usable or len(url) > MAX_ADDRESS or parsed.userinfo or not 0 < (parsed.port or 1) < 65536:
        raise ForumError(ForumFault.BAD_URL)
    return parsed


def site_of(url: str) -> str:
    return web_address(url).netloc.decode()


class HttpClient:
    def __init__(self, url: str) -> None:
        self._origin = web_address(url)
        self._secure = self._origin.scheme == "https"
        self._proxy = None if self._is_local else _proxy_for(self._origin)
        self._http = httpx.Client(
            headers={"User-Agent": USER_AGENT},
            timeout=SILENCE_SECONDS,
            transport=httpx.HTTPTransport(verify=_tls_context(), proxy=self._proxy),
        )
        self._next_turn = 0.0
        self._banned_until = 0.0

    @property
    def _is_local(self) -> bool:
        return self._origin.host in _LOOPBACK

    def owns(self, url: str) -> bool:
        try:
            target = web_address(url)
        except ForumError:
            return False
        return (target.host, target.port) == (self._origin.host, self._origin.port)

    def get(self, url: str, headers: dict[str, str] | None = None) -> HttpReply:
        for _ in range(MAX_REDIRECTS):
            reply, location = self._exchange("GET", url, headers=headers)
            if location is None:
                return reply
            url = location
        raise ForumError(ForumFault.SERVER, "HTTP 3xx")

    def post(self, url: str, body: bytes, referer: str, extra: dict[str, str] | None = None) -> HttpReply:
        """Any failure after the board may have acted on the request is an UNCLEAR_WRITE."""
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Referer": str(web_address(referer))}
        for _ in range(MAX_REDIRECTS):
            reply, location = self._exchange("POST", url, body, headers | (extra or {}))
            if location is None:
                return reply
            if reply.status not in (307, 308):
                try:
                    return self.get(location, extra)
                except ForumError as error:
                    raise ForumError(ForumFault.UNCLEAR_WRITE, error.detail, error.retry_after) from None
            url = location
        raise ForumError(ForumFault.SERVER, "HTTP 3xx")

    def close(self) -> None:
        self._http.close()

    def _exchange(
        self, method: str, url: str, body: bytes | None = None, headers: dict[str, str] | None = None
    ) -> tuple[HttpReply, str | None]:
        target = self._admit(url)
        self._wait_for_turn()
        try:
            with self._http.stream(method, target, content=body, headers=headers) as response:
                content = _read_bounded(response)
            self._secure = target.scheme == "https"
            self._check_status(response)
            location = response.headers["Location"] if response.has_redirect_location else None
            location = location and urljoin(str(target), location)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, SOCKSError) as error:
            raise ForumError(ForumFault.UNREACHABLE, self._proxy.url.host if self._proxy else "") from error
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise ForumError(ForumFault.UNCLEAR_WRITE if body else ForumFault.UNREACHABLE) from error
        except ForumError as error:
            if body and error.fault != ForumFault.FLOOD:
                raise ForumError(ForumFault.UNCLEAR_WRITE, error.detail, error.retry_after) from None
            raise
        finally:
            self._next_turn = time.monotonic() + (0 if self._is_local else GAP_SECONDS)
        text, encoding, garbled = decode(content, response.charset_encoding)
        # An API's answer is little but members' own words, and they may type any nonsense.
        if garbled and not text.startswith("{"):
            raise ForumError(ForumFault.UNCLEAR_WRITE if body else ForumFault.GARBLED)
        sent_at = _http_date(response.headers.get("Date", "")) or datetime.now(UTC)
        return HttpReply(str(target), text, encoding, sent_at, response.status_code), location

    def _admit(self, url: str) -> httpx.URL:
        target = web_address(url)
        if not self.owns(url):
            raise ForumError(ForumFault.BAD_URL, f"{target.scheme}://{target.netloc.decode()}")
        # A board behind a proxy often links to itself by http; cookies must not follow it there.
        return target.copy_with(scheme="https" if self._secure else target.scheme, fragment=None)

    def _wait_for_turn(self) -> None:
        now = time.monotonic()
        if now < self._banned_until:
            raise ForumError(ForumFault.FLOOD, retry_after=timedelta(seconds=self._banned_until - now))
        if now < self._next_turn:
            time.sleep(self._next_turn - now)

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        if status != 429 and status < 500:
            return
        wait = _retry_after(response) or (DEFAULT_WAIT if status == 429 else None)
        if wait:
            self._banned_until = time.monotonic() + wait.total_seconds()
        # Shields send their challenge with 503, and only the page tells it from an outage.
        if status == 503 and not wait and response.request.method == "GET":
            return
        raise ForumError(ForumFault.FLOOD if status == 429 else ForumFault.SERVER, f"HTTP {status}", wait)


@cache
def _tls_context() -> ssl.SSLContext:
    """Loading the authorities is slow, so all the boards share httpx's usual context."""
    return httpx.create_ssl_context()


def _proxy_for(origin: httpx.URL) -> httpx.Proxy | None:
    """Left to itself, httpx fails on any variable with a scheme that it lacks, even one that is not used."""
    named = getproxies()
    address = named.get(origin.scheme) or named.get("all")
    if not address or proxy_bypass(origin.host):
        return None
    scheme, _, place = address.rpartition("://")
    try:
        # Desktops write socks:// for SOCKS 5.
        return httpx.Proxy(f"{'socks5' if scheme == 'socks' else scheme or 'http'}://{place}")
    except (ValueError, httpx.InvalidURL):
        raise ForumError(ForumFault.PROXY, scheme) from None


def _read_bounded(response: httpx.Response) -> bytes:
    give_up_at = time.monotonic() + REPLY_SECONDS
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > MAX_REPLY_BYTES:
            raise ForumError(ForumFault.TOO_LARGE)
        if time.monotonic() > give_up_at:
            raise ForumError(ForumFault.UNREACHABLE)
    return bytes(content)


def _retry_after(response: httpx.Response) -> timedelta | None:
    value = response.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]{1,9}", value):
        wait = timedelta(seconds=int(value))
    elif moment := _http_date(value):
        wait = moment - (_http_date(response.headers.get("Date", "")) or datetime.now(UTC))
    else:
        return None
    return min(wait, LONGEST_WAIT) if wait > timedelta() else None


def _http_date(value: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(value)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
