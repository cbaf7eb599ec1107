"""The same bytes however the study is run, and retraining exactly when results could change."""

import re
import shutil
import sys

import pytest

from bp.home import HOME
from tests.running import files_in, run_snakemake, write_table

STUDY = ["dataset=[watermelon_alpha]", "variant=[perceptron,momentum]", "max_epochs=700"]


def report_from(folder, *arguments, **options):
    folder.mkdir()
    run_snakemake(folder, *arguments, **options)
    return files_in(folder / "reports")


@pytest.fixture(scope="module")
def local_report(tmp_path_factory):
    return report_from(tmp_path_factory.mktemp("local") / "two cores", *STUDY, "seeds=40")


def test_one_core_and_config_give_the_same_bytes(local_report, tmp_path):
    assert report_from(tmp_path / "一个核", *STUDY, "--config", "seeds=40", cores=1) == local_report


@pytest.mark.skipif(sys.platform == "win32", reason="jobs are submitted to a POSIX shell")
def test_spawned_jobs_give_the_same_bytes(local_report, tmp_path):
    submit = "sh -c 'sh \"$0\" >/dev/null 2>&1; echo done'"
    cluster = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", submit]
    waits = ["--jobs", "4", "--seconds-between-status-checks", "1"]
    assert report_from(tmp_path / "cluster", *STUDY, "seeds=40", *cluster, *waits) == local_report


def test_an_engine_edit_retrains_and_a_figure_edit_does_not(tmp_path):
    home, folder = tmp_path / "checkout", tmp_path / "work"
    for part in "bp", "conf", "data", "profiles", "workflow":
        shutil.copytree(HOME / part, home / part)
    shutil.copy(HOME / "Snakefile", home)
    report_from(folder, *STUDY, "seeds=2", home=home)

    def jobs_after_editing(path):
        with (home / path).open("a") as file:
            file.write("# edited\n")
        listing = run_snakemake(folder, *STUDY, "seeds=2", "-n", home=home).stdout
        return set(re.findall(r"^(?:local)?rule (\w+):$", listing, re.MULTILINE))

    assert jobs_after_editing("bp/report/figures/learning.py") == {"plot", "report", "publish"}
    assert "train" in jobs_after_editing("bp/nn/backprop.py")


def test_awkward_names_survive_the_command_line(tmp_path):
    name = "瓜 {x} $(touch pwned) ${y} 'a',b"
    write_table(
        tmp_path / f"{name}.csv", ["好 瓜", "x"], [["是否"[n % 2], n % 5 + 0.5] for n in range(8)]
    )
    run_snakemake(tmp_path, f"table={name}.csv", "target=好 瓜", "variant=rprop", "max_epochs=5")
    assert (tmp_path / "reports" / name / "models" / name / "rprop.npz").exists()
    assert not list(tmp_path.rglob("pwned"))


@pytest.mark.parametrize(
    "arguments", [["etta=0.5"], ["--config", "seeds=0"], ["hidden=abc"], ["eta"]]
)
def test_a_bad_argument_is_one_line_before_any_job(tmp_path, arguments):
    done = run_snakemake(tmp_path, *arguments, check=False)
    _snakemakes_banner, line = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith("error: ")
    assert arguments[-1].partition("=")[0] in line
    assert not (tmp_path / "results/logs").exists()
