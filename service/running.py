"""Runs the worker and the console until a signal asks them to stop."""

import errno
import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from types import FrameType
from typing import Any
from wsgiref.types import WSGIApplication

from sqlalchemy import select
from waitress.server import create_server

from service.play.core.world import World
from service.store.models import Installation
from service.upkeep.emergency_mail import EmergencyMailer
from service.upkeep.logs import start_logging
from service.upkeep.storage_errors import UpkeepError
from service.web.request_stamps import stamping
from service.worker.loop import Worker

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
WEB_THREADS = 8
LARGEST_REQUEST = 16 * 2**20  # Waitress would spool a gigabyte to disk before the console could refuse it.


def run_service(
    world: World,
    app: WSGIApplication,
    host: str,
    port: int,
    ready: Callable[[str], object] = lambda _url: None,
) -> None:
    """Call it from the main thread. `ready` gets the console's address once it listens; port 0 is any."""
    start_logging()
    with _listen(host, port) as listener:
        installation = _record_address(world, listener)
        server = create_server(
            app,
            sockets=[listener],
            threads=WEB_THREADS,
            ident="nochnik",
            max_request_body_size=LARGEST_REQUEST,
            **_proxy_settings(installation, listener),
        )
        with _until_signal(), stamping(server, world), _working(world):
            log.info("console listens on %s", installation.local_url)
            ready(installation.url)
            server.run()


def run_worker(world: World, ready: Callable[[], object] = lambda: None) -> None:
    """The worker alone. Call it from the main thread."""
    start_logging()
    with _until_signal(), _working(world):
        ready()
        while True:
            time.sleep(3600)  # Not `join`: once interrupted, it takes the thread for finished.


@contextmanager
def _working(world: World) -> Iterator[None]:
    worker = Worker(world)
    thread = threading.Thread(target=worker.run, name="worker", daemon=True)
    stop = threading.Event()
    thread.start()
    threading.Thread(
        target=EmergencyMailer(world).run, args=(stop,), name="emergency-mail", daemon=True
    ).start()
    log.info("worker started")
    try:
        yield
    finally:
        stop.set()
        worker.stop()
        thread.join()
        log.info("worker stopped")


@contextmanager
def _until_signal() -> Iterator[None]:
    """The first signal interrupts the block. A second one kills at once, which loses nothing either."""

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        raise KeyboardInterrupt  # On this waitress finishes the requests in hand, and returns.

    before = {number: signal.signal(number, interrupt) for number in STOP_SIGNALS}
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        codes = {errno.EADDRINUSE: "port_busy", errno.EACCES: "port_denied"}
        raise UpkeepError(codes.get(error.errno or 0, "bad_host"), host=host, port=port) from None
    except TypeError:  # A name that cannot be encoded.
        raise UpkeepError("bad_host", host=host) from None


def _record_address(world: World, listener: socket.socket) -> Installation:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    with world.db.write() as session:
        installation = session.scalars(select(Installation)).one()
        installation.local_url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        return installation


def _proxy_settings(installation: Installation, listener: socket.socket) -> dict[str, Any]:
    """We speak no TLS, so an https address means a proxy. Only it may say who the client is."""
    if not installation.url.startswith("https://"):
        return {}
    only_local_peers = ip_address(listener.getsockname()[0]).is_loopback
    return {
        "trusted_proxy": os.environ.get("NOCHNIK_TRUSTED_PROXY")
        or ("*" if only_local_peers else "127.0.0.1"),
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
