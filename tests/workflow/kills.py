"""Kills a study at random moments: python -m tests.workflow.kills COUNT"""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.running import SMALL, files_in, run_snakemake, snakemake_command

WAYS = [
    (os.killpg, signal.SIGKILL),
    (os.kill, signal.SIGKILL),
    (os.killpg, signal.SIGINT),
    (os.kill, signal.SIGINT),
]


def kill_and_resume(root, count):
    """Asserts that each rerun matches an undisturbed run. Returns how many kills struck in time."""
    (root / "undisturbed").mkdir()
    started = time.monotonic()
    run_snakemake(root / "undisturbed", *SMALL)
    duration, expected = time.monotonic() - started, files_in(root / "undisturbed/reports")
    moments, struck = random.Random(0), 0
    for number in range(count):
        (folder := root / str(number)).mkdir()
        send, which = WAYS[number % len(WAYS)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        run = subprocess.Popen(snakemake_command(folder, *SMALL), start_new_session=True, **quiet)
        time.sleep(moments.uniform(0.05, 0.95) * duration)
        if run.poll() is None:
            send(run.pid, which)
            struck += 1
        run.wait()
        evaluated = any(folder.glob("results/evaluate/*.zip"))
        resumed = run_snakemake(folder, *SMALL)
        assert files_in(folder / "reports") == expected, number
        assert not (evaluated and "trained" in resumed.stderr), number
    return struck


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        print(kill_and_resume(Path(temporary), int(sys.argv[1])), "kills, all recovered")
