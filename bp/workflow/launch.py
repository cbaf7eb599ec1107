"""Starts and ends a study from inside the Snakefile. It leans on Snakemake's internals."""

import atexit
import logging
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import psutil
from filelock import FileLock, Timeout
from snakemake.logging import logger
from snakemake.shell import shell
from snakemake.utils import available_cpu_count
from snakemake_interface_logger_plugins.common import LogEvent

from bp.errors import InputError, one_line
from bp.home import INSTALLED, PACKAGE
from bp.storage import fingerprint, store
from bp.study.plan.jobs import Plan
from bp.workflow.job import PARENT_VARIABLE, PLAN_VARIABLE

__all__ = ["PLAN_VARIABLE", "conclude", "launch", "stop_on_signals"]

# With these options Snakemake only looks, so it may do so beside a run.
LOOKING = "dryrun dag rulegraph filegraph d3dag summary detailed_summary lint list_rules"


def launch(workflow: Any) -> tuple[Plan, list[str]]:
    """The plan, and the overrides that Snakemake will take for targets."""
    _prepare_jobs()
    try:
        if not workflow.is_main_process:
            return store.load(os.environ[PLAN_VARIABLE], Plan), []
        stop_on_signals(workflow)
        return _start(workflow)
    except (InputError, OSError) as error:
        sys.exit(f"error: {one_line(error)}")


def stop_on_signals(workflow: Any) -> None:
    """Let Ctrl-C or SIGTERM end the run and its jobs at once, with one line."""

    def stop(number: int, _: FrameType | None) -> None:
        logger.addFilter(lambda record: False)  # each job that is stopped would count as failed
        print("\nstopped; give the same command again to go on from here", file=sys.stderr)
        for job in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                job.terminate()
        # Snakemake catches the exit below in order to cancel cluster jobs, and then calls this.
        workflow.onerror(lambda log: sys.exit(128 + number))
        _cancel_timers()
        sys.exit(128 + number)

    if threading.current_thread() is threading.main_thread():
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, stop)


def conclude(plan: Plan) -> None:
    """End a run whose jobs all succeeded. It still fails if publishing left a reason."""
    _cancel_timers()
    with suppress(FileNotFoundError):  # the run may have had another target
        if reason := Path(plan.published).read_text("utf-8"):
            sys.exit(f"error: {reason}")


def _prepare_jobs() -> None:
    """Set up what the jobs' processes inherit."""
    if not INSTALLED:
        paths = [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ[PARENT_VARIABLE] = str(os.getpid())
    os.environ["MPLBACKEND"] = "svg"  # Jupyter names a backend that only its own kernel has
    # Snakemake writes the interpreter's path into shell commands without quoting it.
    if os.name == "nt":
        sys.executable = subprocess.list2cmdline([sys.executable])
    else:
        sys.executable = shlex.quote(sys.executable)
        shell.prefix("trap '' INT; ")  # the main process answers Ctrl-C for all


def _start(workflow: Any) -> tuple[Plan, list[str]]:
    # Cluster jobs read the Snakefile too, and need no Hydra.
    from bp.study.plan.planning import make_plan
    from bp.workflow.arguments import is_override, overrides_in, parse_command
    from bp.workflow.publishing import check_destination

    command = parse_command(sys.argv[1:])
    overrides = overrides_in(command, sys.argv[1:])
    targets = list(dict.fromkeys(filter(is_override, command.targets)))
    # In a profile, this default would beat both `-j` and the user's own profile.
    cores = workflow.resource_settings.cores or available_cpu_count()
    workflow.resource_settings.cores = workflow.global_resources["_cores"] = cores
    only_reports = command.report and not command.report_after_run
    if not (only_reports or any(getattr(command, option) for option in LOOKING.split())):
        _lock_folder()
        if not command.verbose:
            logger.addFilter(partial(_worth_showing, targets=max(1, len(targets))))
    launcher = "bp run" if sys.argv[0] == "bp run" else "snakemake --cores 2"
    plan = make_plan(overrides, launcher, [Path(workflow.workdir_init)])
    check_destination(plan.metadata.name, None if plan.metadata.named else plan.metadata.config)
    for path in plan.results:
        if store.discard_if_truncated(path):
            print(f"{path} was truncated, and is computed again if needed", file=sys.stderr)
    saved = store.RESULTS / "plans" / f"{fingerprint.of_values(plan)}.zip"
    store.save(saved, plan)
    os.environ[PLAN_VARIABLE] = saved.as_posix()
    return plan, targets


def _cancel_timers() -> None:
    """Snakemake's rate limiter leaves timers running, which hold up the exit by a second."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _worth_showing(record: logging.LogRecord, targets: int) -> bool:
    """Problems, the list of jobs, and progress up to the summary. Jobs speak for themselves."""
    event = getattr(record, "event", None)
    if event == LogEvent.PROGRESS:
        return bool(vars(record)["done"] < vars(record)["total"] - targets)
    if "CalledProcessError" in (text := record.getMessage()) and "exit status 1." in text:
        return False  # the job has given its own reason
    return record.levelno > logging.INFO or event == LogEvent.RUN_INFO


def _lock_folder() -> None:
    lock = FileLock(store.RESULTS / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError("another run is using this folder; wait for it to finish") from None
    atexit.register(lock.release)
    # With no marker left, every run publishes, and so ends with its summary.
    for leftover in *store.RESULTS.glob("report/*.published"), *store.RESULTS.glob("*/.*.partial"):
        leftover.unlink(missing_ok=True)
