"""Starts a study from inside the Snakefile. This is the one module that leans on Snakemake's
internals, to read the command line: `--config` cannot carry Hydra's syntax, but targets can.
"""

import atexit
import logging
import os
import sys
import threading
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from snakemake.cli import get_argument_parser
from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from bp import fingerprint
from bp.errors import InputError, one_line
from bp.flow.job import PLAN_VARIABLE
from bp.flow.publishing import check_destination
from bp.home import INSTALLED, PACKAGE
from bp.study import store
from bp.study.plan import Plan

__all__ = ["PLAN_VARIABLE", "cancel_timers", "launch"]

# With these options Snakemake only looks, so it may do so beside a run.
LOOKING = "dryrun dag rulegraph filegraph d3dag summary detailed_summary lint list_rules"


def launch(workflow: Any) -> tuple[Plan, list[str]]:
    """The plan, and the overrides that Snakemake will take for targets."""
    if not INSTALLED:
        paths = [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    try:
        if not workflow.is_main_process:
            return store.load(os.environ[PLAN_VARIABLE], Plan), []
        command = get_argument_parser().parse_args(sys.argv[1:])
        overrides = [word for word in command.targets if "=" in word or word.startswith("~")]
        return _start(command, overrides, Path(workflow.workdir_init)), overrides
    except (InputError, OSError) as error:
        sys.exit(f"error: {one_line(error)}")


def _start(command: Namespace, overrides: list[str], started_in: Path) -> Plan:
    # Cluster jobs read the Snakefile too, and need no Hydra.
    from bp.study.planning import make_plan

    for word in command.targets:
        is_target = word in ("all", "publish") or Path(word).is_relative_to(store.RESULTS)
        if not is_target and word not in overrides:
            raise InputError(f"{word}: expected key=value, with no spaces around the =")
    if command.configfile:
        raise InputError("--configfile is not read; put the keys in conf/experiment/NAME.yaml")
    only_reports = command.report and not command.report_after_run
    if not (only_reports or any(getattr(command, option) for option in LOOKING.split())):
        _lock_folder()
        if not command.verbose:
            logger.addFilter(partial(_worth_showing, targets=max(1, len(overrides))))
    launcher = "bp run" if sys.argv[0] == "bp run" else "snakemake --cores 2"
    plan = make_plan([*overrides, *(command.config or ())], launcher, [started_in])
    check_destination(plan.about.name)
    for path in plan.results:
        if store.discard_if_truncated(path):
            print(f"{path} was truncated, and is computed again if needed", file=sys.stderr)
    saved = store.RESULTS / "plans" / f"{fingerprint.of_values(plan)}.zip"
    store.save(saved, plan)
    os.environ[PLAN_VARIABLE] = saved.as_posix()
    return plan


def cancel_timers() -> None:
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
