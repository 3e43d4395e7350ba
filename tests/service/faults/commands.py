"""`nochnik` as its owner runs it: a process of its own, on the machine's clock."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from service.wiring import utc_now
from tests.service.faults.live import PATIENCE, wait_until


class RunningCommand:
    def __init__(self, process, log_file):
        self.process, self._log_file = process, log_file

    @property
    def output(self):
        return self._log_file.read_text()

    def wait_for(self, pattern):
        def printed():
            exited = self.process.poll() is not None
            found = re.search(pattern, self.output)
            assert found or not exited, self.output
            return found

        return wait_until(printed, pattern)

    @property
    def url(self):
        return self.wait_for(r"console listens on (\S+)")[1]

    def stop(self, signal_number):
        self.process.send_signal(signal_number)
        return self.process.wait(PATIENCE)


@contextmanager
def nochnik(log_file, *arguments, **environment):
    command = [sys.executable, "-c", "from service.cli.main import run; run()", *map(str, arguments)]
    with log_file.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | environment)
    try:
        yield RunningCommand(process, log_file)
    finally:
        process.kill()
        process.wait()


def leave_to_processes(club):
    """From now on the club lives by the machine's clock, and does none of the worker's jobs itself."""
    club.clock = club.world.now = utc_now
    club.work = lambda: None
