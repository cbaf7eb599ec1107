"""Two ways to run a study: as users do, and much quicker inside the test's own process."""

import csv
import io
import subprocess
import sys
from pathlib import Path

from bp.api import variant_settings
from bp.data.table import Table
from bp.home import HOME
from bp.report.answers import answers
from bp.report.assembly import assemble
from bp.report.figures import draw
from bp.report.findings import findings
from bp.report.wording import Wording
from bp.storage import store
from bp.study.evaluate.evaluation import evaluate
from bp.study.plan.planning import make_plan
from bp.study.train.fitting import train
from bp.study.train.preparation import prepare

SMALL = ["dataset=[xor]", "variant=[momentum,adaptive_eta]", "seeds=8", "race=false"]


def snakemake_command(folder, *arguments, cores=2, home=HOME):
    options = ["--snakefile", home / "Snakefile", "--directory", folder, "--cores", cores]
    return [sys.executable, "-m", "snakemake", *map(str, [*options, *arguments])]


def run_snakemake(folder, *arguments, check=True, **options):
    command = snakemake_command(folder, *arguments, **options)
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=folder, check=False)
    assert not check or done.returncode == 0, done.stderr
    return done


def plan_for(*arguments):
    return make_plan(arguments, "bp run")


def evaluations_of(plan):
    prepared = {
        path: prepare(store.load(job.table, Table), job.source, job.seed)
        for path, job in plan.preparations.items()
    }
    trained = {path: train(prepared[job.prepared], job, 2) for path, job in plan.trainings.items()}
    return [evaluate(dataset, prepared, trained) for dataset in plan.evaluations.values()]


def report_of(*arguments):
    """The report's files by path."""
    plan = plan_for(*arguments)
    return files_of(plan, evaluations_of(plan))


def files_of(plan, evaluations):
    figures = [draw(evaluation, plan.metadata.style) for evaluation in evaluations]
    return assemble(plan.metadata, evaluations, figures).files


def said(*arguments):
    """A data set's answers and findings, as one text."""
    plan = plan_for(*arguments)
    [evaluation] = evaluations_of(plan)
    words = Wording.of(evaluation, plan.metadata.style)
    headlines = [each.text for each in answers(evaluation, plan.metadata.comparisons, words)]
    return " ".join([*headlines, *findings(evaluation, words)])


def rows_of(content):
    text = content.decode("utf-8-sig") if isinstance(content, bytes) else content
    return list(csv.DictReader(io.StringIO(text)))


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_table(path, header, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def effective(variant, keys):
    """Those of `keys` that the others leave a use for. `bp.train` refuses the rest."""
    settings = variant_settings(variant, keys)
    return {key: value for key, value in keys.items() if settings.uses(key)}
