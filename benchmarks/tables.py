"""`recommended` and `linear` beside scikit-learn: python -m benchmarks.tables [FILE ...]

All five models get the same folds and one core. Without files, it runs the suite of tables.
"""

import contextlib
import csv
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from sklearn import ensemble, linear_model, metrics, neural_network
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks import machine
from benchmarks.markdown import figure, print_table
from benchmarks.table_suite import suite
from bp.data.encoding import Encoder
from bp.data.table import Table
from bp.storage import store
from bp.study.plan.planning import make_plan
from bp.study.train.fitting import train
from bp.study.train.preparation import Prepared, prepare

#: A model's held-out score, and the seconds that it took.
Result = tuple[float, float]


def peers(classes: bool) -> dict[str, Any]:
    if classes:
        mlp = neural_network.MLPClassifier(max_iter=2000, random_state=0)
        linear, boosting = (
            linear_model.LogisticRegression(),
            ensemble.HistGradientBoostingClassifier(),
        )
    else:
        network = neural_network.MLPRegressor(max_iter=2000, random_state=0)
        mlp = TransformedTargetRegressor(network, transformer=StandardScaler())
        linear, boosting = linear_model.RidgeCV(), ensemble.HistGradientBoostingRegressor()
    models = {"MLP": mlp, "Linear model": linear, "Boosting": boosting}
    return {name: make_pipeline(StandardScaler(), model) for name, model in models.items()}


def peer_result(model: Any, prepared: Prepared) -> Result:
    """It fits every split, as bp-lab does: the folds, and then all rows for the model to keep."""
    table, schema, answers, start = prepared.table, prepared.table.info.schema, [], perf_counter()
    for rows, test in ((split.train, split.test) for split in prepared.splits):
        encoder = Encoder.fitted(schema, table.values[rows], table.labels[rows], "none")
        model.fit(encoder.inputs(table.values[rows]), table.labels[rows, 0])
        answers += [model.predict(encoder.inputs(table.values[test]))] if len(test) else []
    score = metrics.accuracy_score if schema.classes else metrics.r2_score
    return score(table.labels[prepared.tested, 0], np.concatenate(answers)), perf_counter() - start


def own_results(path: Path, *keys: str) -> tuple[Prepared, dict[str, Result]]:
    plan = make_plan(
        [f"table={path}", "variant=[recommended,linear]", "seeds=1", "folds=5", *keys], ""
    )
    [preparation], results = plan.preparations.values(), {}
    prepared = prepare(store.load(preparation.table, Table), preparation.source, preparation.seed)
    for job in plan.trainings.values():
        start = perf_counter()
        loss = train(prepared, job).mistakes.row_loss.mean()
        results[job.title.partition(" ")[0]] = 1 - loss, perf_counter() - start
    return prepared, results


def suite_files() -> Iterator[Path]:
    for name, X, y in suite():
        with (path := Path(f"{name}.csv")).open("w", newline="") as file:
            header = [*(f"x{index}" for index in range(X.shape[1])), "target"]
            rows = ([*x, label] for x, label in zip(X.tolist(), y.tolist(), strict=True))
            csv.writer(file).writerows([header, *rows])
        yield path


def main() -> None:
    print(machine.description())
    files, rows, results = [Path(name).resolve() for name in sys.argv[1:]], [], []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for path in files or suite_files():
            prepared, result = own_results(path)
            for name, model in peers(bool(prepared.table.info.schema.classes)).items():
                result[name] = peer_result(model, prepared)
            results.append(result)
            scores = {name: f"{score:.3f}" for name, (score, _) in result.items()}
            rows.append({"Table": path.stem, "Rows": f"{prepared.table.info.rows:,}", **scores})
    by_model = {name: np.array([each[name] for each in results]) for name in results[0]}
    means = {name: f"{own[:, 0].mean():.3f}" for name, own in by_model.items()}
    times = {name: figure(own[:, 1].sum()) for name, own in by_model.items()}
    rows += [{"Table": "Mean", "Rows": "", **means}, {"Table": "Seconds", "Rows": "", **times}]
    print_table("Held-out accuracy or R², five folds", rows)


if __name__ == "__main__":
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        main()
