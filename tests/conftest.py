import gc
import os
import shutil
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# By default a sixth of the run goes on searching the dictionaries, modules and caches for garbage.
gc.set_threshold(50_000)

# Every commit waits for the disk, so temporary files go to memory where there is room.
MEMORY = Path("/dev/shm")
if "TMPDIR" not in os.environ and os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2 * 2**30:
    os.environ["TMPDIR"] = tempfile.tempdir = str(MEMORY)


def pytest_collection_modifyitems(items):
    """The slow files go first, so that no core is left waiting for one of them at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/service/"))


def pytest_collection_finish():
    gc.freeze()
