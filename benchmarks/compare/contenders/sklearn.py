"""scikit-learn's `MLPClassifier`, reduced to plain gradient descent."""

import warnings
from copy import deepcopy

import numpy as np
import sklearn
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.compare.contender import Peer, Trained, Trainer
from benchmarks.compare.workloads import Workload

warnings.simplefilter("ignore", ConvergenceWarning)


def prepare(workload: Workload) -> Trainer:
    inputs, labels, start = workload.data.inputs, workload.data.labels, workload.starting_layers()
    untrained = MLPClassifier(
        hidden_layer_sizes=[workload.hidden],
        activation="logistic",
        solver="sgd",
        alpha=0,
        momentum=0,
        nesterovs_momentum=False,
        learning_rate_init=workload.eta,
        batch_size=workload.batch,
        shuffle=workload.shuffle,
        n_iter_no_change=10 if workload.goal_mse else np.inf,
        max_iter=1,
        warm_start=True,
        random_state=0,
    )
    # Only a fitted model has weights to replace.
    untrained.fit(inputs, labels)
    untrained.coefs_ = [layer.weights[0] for layer in start]
    untrained.intercepts_ = [layer.biases[0] for layer in start]
    untrained.best_loss_ = np.inf

    def trainer(epochs: int) -> Trained:
        model = deepcopy(untrained).set_params(max_iter=epochs)
        return Trained.by_estimator(model.fit(inputs, labels))

    return trainer


CONTENDER = Peer(
    "scikit-learn",
    prepare,
    version=sklearn.__version__,
    method="`MLPClassifier` with plain SGD. It has no sigmoid output with squared error, so it is "
    "timed and checked under cross-entropy, with the mean over a batch. It cannot stop at a given "
    "error, so its stop test is its own, for a plateau.",
    rule={"loss": "cross_entropy", "reduction": "mean"},
)
