"""Snakemake's own options beside overrides, and stopping a run."""

import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from tests.running import SMALL


def bp_run(*arguments):
    return [sys.executable, "-m", "bp", "run", *arguments]


def printed(*arguments, **options):
    done = subprocess.run(bp_run(*arguments), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "arguments", [["--default-resources", "mem_mb=100", "dataset=xor"], ["--profile", "mine"]]
)
def test_no_option_hides_an_override(folder, arguments):
    (folder / "mine").mkdir()
    (folder / "mine/config.yaml").write_text("config: [dataset=xor]")
    assert re.search(r"^train +5$", printed("-n", *arguments), re.MULTILINE)


def test_jobs_limits_the_cores_and_jupyters_backend_does_no_harm(folder):
    jupyter = os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    assert "Provided cores: 1 " in printed(*SMALL, "-j", "1", "--verbose", env=jupyter)
    assert list(folder.glob("reports/default/figures/*.svg"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_job_outlives_a_stopped_run(folder, name):
    endless = "dataset=xor", "variant=[perceptron,momentum]", "goal_mse=0", "max_epochs=100000000"
    run = subprocess.Popen(
        bp_run(*endless), stderr=subprocess.PIPE, encoding="utf-8", start_new_session=True
    )
    while not list(folder.glob("results/logs/train/*.log")):
        with pytest.raises(subprocess.TimeoutExpired):
            run.wait(0.1)
    jobs = psutil.Process(run.pid).children(recursive=True)
    # A terminal sends Ctrl-C to the whole process group.
    (os.killpg if name == "SIGINT" else os.kill)(run.pid, getattr(signal, name))
    _, errors = run.communicate(timeout=60)  # returns once no process holds the pipe
    _, alive = psutil.wait_procs(jobs, timeout=1)
    assert jobs
    assert all(job.status() == psutil.STATUS_ZOMBIE for job in alive)
    if name != "SIGKILL":
        assert run.returncode == 128 + getattr(signal, name)
        assert errors.rstrip().endswith("stopped; give the same command again to go on from here")
        assert "Error" not in errors
