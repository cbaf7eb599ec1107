"""Every experiment at a small size, with its answers checked against summary.csv."""

import re
from itertools import product

import numpy as np
import pytest

from bp.config.config_files import choices
from bp.errors import InputError
from bp.report.answers import answers
from bp.report.wording import Wording
from tests.running import evaluations_of, files_of, plan_for, rows_of, said

pytestmark = pytest.mark.usefixtures("folder")
SMALL = {
    "depth": "seeds=2 max_epochs=30 folds=1",
    "dynamic_eta": "seeds=10 dataset=wine protocol=none race_etas=[0.1,1]",
    "faster_training": "seeds=8 max_epochs=300 dataset=sine race_etas=[0.03,0.3]",
    "hidden_representation": "seeds=9 max_epochs=5000",
    "hints": "seeds=1 max_epochs=3 folds=1",
    "learning_rate": "seeds=10 max_epochs=500 protocol=none",
    "local_minima": "seeds=30 max_epochs=5000",
    "logic_gates": "seeds=5 max_epochs=8000",
    "multiclass": "seeds=1 max_epochs=3 folds=2",
    "overtraining": "seeds=3 max_epochs=2000 hidden=[1],[30]",
    "playground": "seeds=8 max_epochs=500 dataset=rings variant=momentum hidden=[1],[4]",
    "rbf": "seeds=10 race=false",
    "regression": "seeds=3",
    "single_layer": "seeds=2 max_epochs=50",
    "standard_vs_accumulated": "seeds=10 protocol=none dataset=watermelon race_etas=[1,3]",
    "structure": "seeds=1 max_epochs=2 folds=1",
}


# A share of runs, a score, or a median of epochs with its η.
FIGURE = re.compile(
    r"\d+ of \d+ runs|[\d.]+%|(?:(?<=R² of )|(?<=\())−?\d\.\d{3}"
    r"|(?:(?<=median of )|(?<=\())[\d,]+ epochs(?: at η = [\d.]*\d)?"
)
# For some wordings: what must hold for the rows of the subject and of any rival.
CLAIMS = {
    " solved it in every run": lambda row: row["solved"] == row["runs"],
    " never solved it": lambda row: row["solved"] == "0",
    " reached the goal more often than ": lambda a, b: int(a["solved"]) > int(b["solved"]),
    " did better than ": lambda a, b: float(a["test_score"]) > float(b["test_score"]),
    " did worse than ": lambda a, b: float(a["test_score"]) < float(b["test_score"]),
}


def figures_in(row, raced):
    """Every way in which a sentence may quote this row of summary.csv."""
    quotes = {f"{row['solved']} of {row['runs']} runs"}
    for score in map(float, filter(None, [row["test_score"], row["baseline"]])):
        quotes |= {f"{score:.1%}", f"{score:.3f}".replace("-", "−")}
    if epochs := row["median_epochs_at_best_eta" if raced else "median_epochs"]:
        eta = f" at η = {row['best_eta']}" if raced and row["best_eta"] else ""
        quotes.add(f"{float(epochs):,.0f} epochs{eta}")
    return quotes


def rows_by_name(summary, evaluation, words):
    """A variant's title alone stands for its last setting, which is what `overtraining` means."""
    named, own = {}, [row for row in summary if row["dataset"] == evaluation.plan.name]
    for entry, row in zip(evaluation.plan.entries, own, strict=True):
        named |= dict.fromkeys([words.variant(entry.variant), words.name(entry.label)], row)
    return {name.lower(): row for name, row in named.items()}


def count_true_claims(text, named):
    """Each figure must belong to the entry that was named last before it."""
    names = re.compile("|".join(map(re.escape, sorted(named, key=len, reverse=True))))
    count, lower = 0, text.lower()
    for found in FIGURE.finditer(text):
        subject = [*named][:1] + names.findall(lower[: found.start()])
        assert found[0] in figures_in(named[subject[-1]], "best η" in text), (found[0], text)
        count += 1
    for clause, (claim, holds) in product(re.split(r"; |\. ", lower), CLAIMS.items()):
        if claim in clause:
            subjects, rivals = map(names.findall, clause.split(claim))
            assert all(holds(*map(named.get, [name, *rivals])) for name in subjects), text
            count += len(subjects)
    return count


@pytest.mark.parametrize("name", choices("experiment"))
def test_its_answers_agree_with_the_summary(name):
    plan = plan_for(f"experiment={name}", *SMALL[name].split())
    evaluations = evaluations_of(plan)
    files, checked = files_of(plan, evaluations), 0
    page = re.sub("</?span[^>]*>", "", files["index.html"].decode())
    for evaluation in evaluations:
        words = Wording.of(evaluation, plan.metadata.style)
        found = answers(evaluation, plan.metadata.comparisons, words)
        assert f'<p class="answer">{found[0].text}</p>' in page
        assert not found[0].text.startswith("Use ")
        assert any(
            path.startswith(f"figures/{evaluation.plan.name}-{found[0].figure}") for path in files
        )
        named = rows_by_name(rows_of(files["summary.csv"]), evaluation, words)
        checked += sum(count_true_claims(each.text, named) for each in found)

        chinese = plan_for(f"experiment={name}", *SMALL[name].split(), "language=zh").metadata
        for each in answers(evaluation, chinese.comparisons, Wording.of(evaluation, chinese.style)):
            assert not re.search(r"\b(the|and|with|runs|epochs|units)\b", each.text)
    assert checked


def scores(*arguments):
    [evaluation] = evaluations_of(
        plan_for(*arguments, "dataset=offset_digits", "seeds=1", "folds=2", "seed=7")
    )
    return {
        k: (each.test_score.value, each.network.size) for k, each in evaluation.outcomes.items()
    }


def test_pooling_beats_a_larger_dense_network_on_offset_digits():
    found = scores(
        "experiment=structure", "~variants.local", "~variants.unpooled", "~variants.two_stages"
    )
    (shared, few), (full, many) = found["shared"], found["full"]
    assert shared > full + 0.15
    assert few < many


def test_hints_pay_on_offset_digits():
    found = {label: score for label, (score, _) in scores("experiment=hints").items()}
    assert found["virtual_examples"] > found["no_hint"] + 0.08
    assert found["penalty"] > found["no_hint"] + 0.03


def test_the_surface_has_its_minima_where_a_search_finds_them():
    plan = plan_for(
        "experiment=local_minima", "dataset=two_valleys", "variant=accumulated_bp", "seeds=6"
    )
    [evaluation] = evaluations_of(plan)
    x, y = evaluation.table.values.T, evaluation.table.labels.T
    w = np.linspace(-3, 3, 6001)  # the data are symmetric, so the minima have θ = 0
    errors = ((1 / (1 + np.exp(-w[:, None] * x)) - y) ** 2).mean(axis=1)
    lowest = np.flatnonzero((errors[1:-1] < errors[:-2]) & (errors[1:-1] < errors[2:])) + 1
    assert evaluation.surface.minima == pytest.approx(
        np.c_[0 * lowest, w[lowest], errors[lowest]], abs=2e-3
    )
    outcome, paths = (
        evaluation.outcomes["accumulated_bp"],
        evaluation.surface.paths["accumulated_bp"],
    )
    assert np.array_equal(paths[outcome.example.seed, -1], outcome.example.parameters)


def test_an_effect_that_does_not_appear_is_not_claimed():
    untrained = "experiment=hidden_representation", "seeds=3", "max_epochs=2"
    assert "did not mend that" in said(*untrained, "dataset=xor")
    assert "found no code" in said(*untrained, "dataset=one_of_eight")


def test_a_large_gap_on_few_runs_is_not_called_a_tie():
    arguments = "dataset=xor", "variant=[perceptron,momentum]", "seeds=5", "race=false"
    text = said(*arguments, "max_epochs=5000", "comparisons=[{by:solved,against:perceptron}]")
    assert "momentum (5 of 5 runs) came out far from the perceptron (0 of 5 runs), but" in text


def test_a_lesson_names_its_variant_where_there_are_several():
    text = said(
        "experiment=hidden_representation", "dataset=xor", "+variant=levenberg_marquardt", "seeds=3"
    )
    assert text.startswith("For momentum: ")
    assert "At η = 0.3 for the rules that have one" in text


def test_the_verdict_counts_arithmetic_where_epochs_differ_in_cost():
    arguments = "dataset=wine", "variant=[rprop,levenberg_marquardt]", "datasets.wine.textbook=true"
    [evaluation] = evaluations_of(plan_for(*arguments, "seeds=12", "protocol=none", "race=false"))
    rprop, damped = (each.pace for each in evaluation.outcomes.values())
    assert damped.median_epochs.value < rprop.median_epochs.value
    assert evaluation.winners == ["rprop"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("comparisons: [{by: speed, against: momentun}]", "did you mean 'momentum'"),
        ("comparisons: [{by: speed, datasets: [xorr]}]", "did you mean 'xor'"),
        ("comparisons: [{by: luck}]", "comparisons="),
        ("datasets: {xor: {training: {etta: 1}}}", "did you mean 'eta'"),
        ("datasets: {xor: {training: {eta: -1}}}", "datasets.xor.training.eta=-1"),
        ("variants: {mine: {title: [1]}}", "variants.mine.title"),
    ],
)
def test_a_mistake_in_an_experiments_file_is_named(folder, text, cause):
    (folder / "conf/experiment").mkdir(parents=True)
    (folder / "conf/experiment/mine.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        plan_for("experiment=mine")


def test_the_command_line_wins_over_a_data_sets_training_keys():
    def hidden(*arguments):
        plan = plan_for("experiment=hidden_representation", *arguments)
        return [job.settings.hidden for job in plan.trainings.values()]

    assert (hidden(), hidden("hidden=[4]")) == ([(2,), (3,)], [(4,), (4,)])
