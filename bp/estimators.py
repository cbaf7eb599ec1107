"""scikit-learn estimators over the engine."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from bp.api import fit, variant_settings
from bp.arrays import Floats
from bp.engine.examples import class_targets
from bp.engine.prediction import class_probabilities, predict, predict_classes
from bp.engine.runs import log_spaced_epochs
from bp.engine.settings import Targets, kind_of_classes, output_count
from bp.errors import InputError
from bp.nn.network import Network

# Unless told otherwise, train for about this many rows in all, within these numbers of epochs.
ROW_BUDGET, FEWEST_EPOCHS, MOST_EPOCHS = 1_000_000, 200, 50_000
MAX_CURVE_POINTS = 100_000


class _BPEstimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        variant: str = "standard_bp",
        *,
        hidden: tuple[int, ...] | int | None = None,
        activation: str | None = None,
        output: str | None = None,
        loss: str | None = None,
        init: str | float | None = None,
        weights: list[ArrayLike] | None = None,
        thresholds: list[ArrayLike] | None = None,
        eta: float | str = "auto",
        alpha: float | None = None,
        batch_size: int | str | None = None,
        reduction: str | None = None,
        shuffle: bool | None = None,
        weight_decay: float | None = None,
        max_epochs: int | None = None,
        goal_mse: float | None = None,
        early_stopping: bool | None = None,
        patience: int | None = None,
        validation_fraction: float | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.variant = variant
        self.hidden = hidden
        self.activation = activation
        self.output = output
        self.loss = loss
        self.init = init
        self.weights = weights
        self.thresholds = thresholds
        self.eta = eta
        self.alpha = alpha
        self.batch_size = batch_size
        self.reduction = reduction
        self.shuffle = shuffle
        self.weight_decay = weight_decay
        self.max_epochs = max_epochs
        self.goal_mse = goal_mse
        self.early_stopping = early_stopping
        self.patience = patience
        self.validation_fraction = validation_fraction
        self.random_state = random_state

    def _fit(self, X: Floats, Y: Floats, kind: Targets) -> Self:
        keys = {
            key: value for key, value in vars(self).items() if key in _KEYS and value is not None
        }
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        epochs = min(max(ROW_BUDGET // len(X), FEWEST_EPOCHS), MOST_EPOCHS)
        settings = variant_settings(
            self.variant, {"max_epochs": epochs, **keys, "seed": seed, "seeds": 1}
        )
        every_epoch = settings.max_epochs <= MAX_CURVE_POINTS
        log_epochs = (
            1 + np.arange(settings.max_epochs)
            if every_epoch
            else log_spaced_epochs(settings.max_epochs)
        )
        runs = fit(settings, X, Y, threads=1, log_epochs=log_epochs, kind=kind)

        self._network: Network = runs.network
        self.coefs_ = [weights[0] for weights in runs.weights]
        self.intercepts_ = [-thresholds[0] for thresholds in runs.thresholds]
        self.status_, self.eta_ = str(runs.status[0]), float(runs.eta[0])
        self.n_iter_ = int(runs.epochs[0])
        self.loss_curve_: list[float] = runs.loss_curve[0, log_epochs <= self.n_iter_].tolist()
        if self.status_ == "diverged":
            warnings.warn(_DIVERGED, ConvergenceWarning, stacklevel=3)
        return self

    def _to_run(self, X: ArrayLike) -> tuple[Network, Floats, Floats]:
        check_is_fitted(self)
        inputs = validate_data(self, X, reset=False, dtype=np.float64)
        if self.status_ == "diverged":
            raise InputError(_DIVERGED)
        layers = zip(self.intercepts_, self.coefs_, strict=True)
        parameters = np.concatenate([np.append(-biases, weights) for biases, weights in layers])
        return self._network, parameters[None], inputs


_KEYS = set(_BPEstimator._get_param_names()) - {"variant", "random_state"}
_DIVERGED = "training diverged; lower eta, or scale the inputs and targets"


class BPClassifier(ClassifierMixin, _BPEstimator):  # type: ignore[misc]
    """One network trained by `variant`. Parameters left at None take the variant's value.

    Like scikit-learn's MLP, it does not scale its inputs: put a `StandardScaler` before it.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_: NDArray[Any]
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("y has only one class")
        targets = class_targets(codes, output_count(len(self.classes_), self.output))
        return self._fit(inputs, targets, kind_of_classes(len(self.classes_), self.output))

    def predict_proba(self, X: ArrayLike) -> Floats:
        return np.asarray(class_probabilities(*self._to_run(X))[0])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        [codes] = predict_classes(*self._to_run(X))
        return np.asarray(self.classes_[codes])


class BPRegressor(RegressorMixin, _BPEstimator):  # type: ignore[misc]
    """One network with linear outputs. Parameters left at None take the variant's value.

    Like scikit-learn's MLP, it scales neither inputs nor targets.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, targets = validate_data(
            self, X, y, dtype=np.float64, multi_output=True, y_numeric=True
        )
        self._flat = targets.ndim == 1
        return self._fit(inputs, targets, "numbers")

    def predict(self, X: ArrayLike) -> Floats:
        outputs = predict(*self._to_run(X))
        return np.asarray(outputs[0, :, 0] if self._flat else outputs[0])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
