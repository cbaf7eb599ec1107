"""No run destroys a model of the user's table."""

from pathlib import Path

import pytest

from bp.errors import InputError
from bp.workflow.publishing import check_destination, publish
from tests.running import files_in, plan_for, report_of, run_snakemake, write_table

pytestmark = pytest.mark.usefixtures("folder")
QUICK = "seeds=2", "max_epochs=20", "figures=[]"


def write_line(path, slope):
    Path(path).parent.mkdir(exist_ok=True)
    write_table(path, ["x", "y"], [[n * 7 % 20 / 3, slope * (n * 7 % 20) + 0.5] for n in range(20)])


def test_another_table_of_the_same_name_does_not_take_the_folder():
    write_line("a/data.csv", 2)
    write_line("b/data.csv", 3)
    publish("data", report_of("table=a/data.csv", "variant=rprop", *QUICK))
    with pytest.raises(InputError, match=r"another table, a/data\.csv; give name="):
        check_destination("data", plan_for("table=b/data.csv").metadata.config)
    write_line("a/data.csv", 4)
    check_destination("data", plan_for("table=a/data.csv").metadata.config)


def test_a_narrower_run_keeps_the_dropped_model_with_its_config():
    write_line("t.csv", 2)
    first = report_of("table=t.csv", "variant=[rprop,adam]", *QUICK)
    publish("t", first)
    assert not publish("t", first).displaced
    published = publish("t", report_of("table=t.csv", "variant=rprop", *QUICK))
    assert published.displaced == ["models/t/adam.npz"]
    kept = ["models/t/adam.npz", "config.yaml", "summary.csv"]
    assert files_in(published.archive) == {path: first[path] for path in kept}


def test_a_run_that_diverges_fails_and_says_where_the_good_model_is(folder):
    write_line("t.csv", 2)
    good = report_of("table=t.csv", "variant=momentum", *QUICK)
    publish("t", good)
    done = run_snakemake(folder, "table=t.csv", "variant=momentum", "eta=1e9", *QUICK, check=False)
    assert done.returncode == 1
    assert "error: every run diverged" in done.stderr
    assert f"kept in {Path('reports/t/earlier/1')}" in done.stdout
    model = "models/t/momentum.npz"
    assert files_in("reports/t/earlier/1")[model] == good[model]
