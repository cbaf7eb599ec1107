"""Tables for comparing models: scikit-learn's bundled sets, and generated ones of known kinds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import datasets

#: A name, the inputs, and the labels. Whole-number labels are classes.
Sample = tuple[str, Any, Any]


def suite(seed: int = 0) -> Iterator[Sample]:
    random = np.random.default_rng(seed)
    for name in "iris", "wine", "breast_cancer", "digits":
        yield name, *getattr(datasets, f"load_{name}")(return_X_y=True)
    X, y = datasets.load_diabetes(return_X_y=True)
    yield "diabetes", X, y + 0.5
    X = random.normal(size=(30, 5))
    yield "linear", X, X @ random.normal(size=5) + random.normal(size=30)
    X = random.normal(size=(80, 40))
    yield "wide", X, (X[:, :10].sum(axis=1) + random.normal(size=80) > 0).astype(int)
    yield "moons", *datasets.make_moons(200, noise=0.25, random_state=seed)
    X = random.normal(size=(400, 6))
    y = (X[:, 0] + X[:, 1] > 0).astype(int)
    yield "sentinels", np.where(random.random(X.shape) < 0.02, -9999, X), y
    X = random.lognormal(0, 2, (500, 4))
    yield "skewed", X, np.log(X) @ [1, -1, 0.5, 0] + random.normal(0, 0.5, 500)
    yield "friedman1", *datasets.make_friedman1(1000, noise=1, random_state=seed)
    yield (
        "hastie",
        *(lambda X, y: (X, (y > 0).astype(int)))(
            *datasets.make_hastie_10_2(3000, random_state=seed)
        ),
    )
    yield "friedman3", *datasets.make_friedman3(5000, noise=0.1, random_state=seed)
    yield (
        "clusters",
        *datasets.make_classification(
            20_000, n_informative=10, n_classes=4, n_clusters_per_class=3, random_state=seed
        ),
    )
