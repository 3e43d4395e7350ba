"""`make bench`: every figure of docs/speed.md."""

import subprocess
import sys

for benchmark in ("nights", "parsing", "inputs", "service", "load"):
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{benchmark}"], check=True)
