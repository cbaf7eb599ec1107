"""What every job script does around its work: find the plan, log, and fail in one line."""

import gc
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psutil
from threadpoolctl import threadpool_limits

from bp.errors import one_line
from bp.storage import store

if TYPE_CHECKING:
    from bp.study.plan.jobs import Plan

PLAN_VARIABLE = "BP_LAB_PLAN"
PARENT_VARIABLE = "BP_LAB_PARENT"
SECONDS_BETWEEN_PROGRESS = 5
SECONDS_BETWEEN_CHECKS = 0.2


class Job:
    def __init__(self, snakemake: Any) -> None:
        self.output = Path(snakemake.output[0]).as_posix() if snakemake.output else ""
        self.log = Path(snakemake.log[0])

    @cached_property
    def plan(self) -> "Plan":
        from bp.study.plan.jobs import Plan  # brings in NumPy, which publishing does without

        return store.load(os.environ[PLAN_VARIABLE], Plan)

    def note(self, text: str) -> None:
        with self.log.open("a", encoding="utf-8") as log:
            print(text, file=log)

    def announce(self, text: str) -> None:
        self.note(text)
        sys.stderr.write(f"{text}\n")

    def conclude(self, text: str) -> None:
        self.note(text)
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        print(text)

    def progress(self, title: str) -> Callable[[int, int], None]:
        last_said = time.monotonic()

        def tell(epoch: int, running: int) -> None:
            nonlocal last_said
            if running and time.monotonic() - last_said > SECONDS_BETWEEN_PROGRESS:
                last_said = time.monotonic()
                self.announce(
                    f"training {title}: epoch {epoch:,}, networks still running: {running:,}"
                )

        return tell


@contextmanager
def running(snakemake: Any) -> Iterator[Job]:
    job = Job(snakemake)
    threadpool_limits(1)  # so that NumPy rounds the same whatever the number of cores
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        job.note(f"{snakemake.rule} {job.output}")
        yield job
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception as error:
        with suppress(OSError):  # the disk may be what failed
            job.note(traceback.format_exc())
        sys.exit(f"error: {snakemake.rule} failed: {one_line(error)}")
    gc.freeze()  # the process is about to end, and need not sweep the libraries' many objects


def _end_with_parent() -> None:
    """End this job once the Snakemake that started it is gone, as after `kill -9`."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(int(os.environ[PARENT_VARIABLE]))
        while parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(SECONDS_BETWEEN_CHECKS)
    os._exit(1)
