"""A request is stamped when it reaches the server, though every thread is busy."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
from waitress.server import create_server

from service.web.request_stamps import ARRIVED_AT, stamping


def test_a_request_in_the_servers_queue_keeps_its_stamp_and_holds_the_report_back(club):
    world, entered, release = club.world, threading.Event(), threading.Event()

    def app(environ, start_response):
        entered.set()
        release.wait(20)
        start_response("200 OK", [])
        return [environ[ARRIVED_AT].isoformat().encode()]

    def until(condition):
        give_up = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < give_up
            time.sleep(0.01)

    server = create_server(app, host="127.0.0.1", port=0, threads=1)
    client = httpx.Client(base_url=f"http://127.0.0.1:{server.effective_port}", trust_env=False, timeout=30)
    with stamping(server, world), client, ThreadPoolExecutor() as pool:
        threading.Thread(target=server.run, daemon=True).start()
        first = club.clock()
        pool.submit(client.post, "/g/slow")
        entered.wait(20)
        club.clock.jump_to(second := club.moment("08:00:03"))
        queued = pool.submit(client.post, "/g/vote")
        until(lambda: server.task_dispatcher.queue)
        club.clock.jump_to(club.moment("08:00:11"))
        assert world.requests.handled_through(world.now) == first

        release.set()
        assert queued.result().text == second.isoformat()
        until(lambda: world.requests.handled_through(world.now) == club.clock())
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(server.close)
