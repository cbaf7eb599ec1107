import errno
import itertools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from bp.errors import InputError
from bp.workflow.publishing import MANIFEST, check_destination, publish
from tests.running import SMALL, files_in, run_snakemake, snakemake_command

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
OLD = {"index.html": b"old", "figures/a.svg": b"a", "models/x/old.npz": b"m"}
NEW = {"index.html": b"new", "figures/b.svg": b"b", "predictions/x.csv": b"p"}
OWN = {
    "notes.txt": b"mine",
    "figures/mine.png": b"mine",
    "models/x/own/deep.txt": b"mine",
    "predictions/mine.csv": b"mine",
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    run_snakemake(folder, *SMALL)
    return folder


@pytest.fixture
def study(finished, tmp_path):
    return Path(shutil.copytree(finished, tmp_path / "study"))


@posix_only
def test_the_same_command_recovers_from_each_kind_of_kill(tmp_path):
    from tests.workflow.kills import WAYS, kill_and_resume

    assert kill_and_resume(tmp_path, len(WAYS)) > 0


def test_a_second_run_is_told_in_one_line(study):
    with FileLock(study / "results/.lock"):
        done = run_snakemake(study, *SMALL, check=False)
        run_snakemake(study, *SMALL, "-n")
    assert done.stderr.splitlines()[1:] == [
        "error: another run is using this folder; wait for it to finish"
    ]


def test_truncated_results_are_computed_again(study, finished):
    for path in study.glob("results/*/*.zip"):
        path.write_bytes(path.read_bytes()[:50])
    assert "was truncated" in run_snakemake(study, *SMALL).stderr
    assert files_in(study / "reports") == files_in(finished / "reports")


def test_a_failing_job_names_its_cause_and_leaves_the_report(study, finished):
    [path] = study.glob("results/evaluate/*.zip")
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    done = run_snakemake(study, *SMALL, "language=zh", check=False)
    assert done.returncode == 1
    assert f"error: plot failed: results/evaluate/{path.name} was damaged" in done.stderr
    assert "Traceback" not in done.stderr
    assert files_in(study / "reports") == files_in(finished / "reports")
    run_snakemake(study, *SMALL, "language=zh")


@posix_only
def test_running_out_of_room_names_its_cause_and_leaves_the_report(study, finished):
    import resource

    done = subprocess.run(
        snakemake_command(study, *SMALL, "language=zh"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert "failed: File too large" in done.stderr
    assert files_in(study / "reports") == files_in(finished / "reports")


def published(name="r"):
    return {path: data for path, data in files_in(f"reports/{name}").items() if path != MANIFEST}


@pytest.mark.parametrize("fatal", [False, True], ids=["full disk", "kill"])
def test_publishing_stopped_at_any_step_loses_and_mixes_nothing(folder, monkeypatch, fatal):
    def failing(real, calls, at):
        def call(*arguments, **options):
            number = next(calls)
            if number == at or (fatal and number > at):
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return call

    for step in itertools.count():
        shutil.rmtree("reports", ignore_errors=True)
        publish("r", OLD)
        for path, content in OWN.items():
            Path("reports/r", path).parent.mkdir(exist_ok=True)
            Path("reports/r", path).write_bytes(content)
        calls = itertools.count()
        with monkeypatch.context() as patch:
            for owner, name in (Path, "write_bytes"), (Path, "rename"), (shutil, "rmtree"):
                patch.setattr(owner, name, failing(getattr(owner, name), calls, step))
            try:
                publish("r", NEW)
                break
            except OSError:
                pass
        ours = {path: content for path, content in published().items() if path not in OWN}
        assert ours in (OLD, NEW) or (fatal and not ours)
        publish("r", NEW)
        assert published() == NEW | OWN
        assert [path.name for path in Path("reports").iterdir()] == ["r"]
    assert step > 5
    assert published() == NEW | OWN


def test_a_users_own_files_are_never_replaced(folder):
    Path("reports/site").mkdir(parents=True)
    Path("reports/site/index.html").write_bytes(b"mine")
    Path("reports/README.md").write_bytes(b"mine")
    for name in "site", "README.md":
        with pytest.raises(InputError, match="name="):
            check_destination(name)
    with pytest.raises(InputError, match="not bp-lab's to replace"):
        publish("site", NEW)
    assert published("site") == {"index.html": b"mine"}
    publish("r", OLD)
    Path("reports/r/predictions").write_bytes(b"mine")
    with pytest.raises(InputError, match="predictions is not bp-lab's to replace"):
        publish("r", NEW)
