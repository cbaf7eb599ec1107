"""scikit-learn estimators over the engine."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from bp.api import fit, variant_settings
from bp.arrays import Floats
from bp.config.resolution import bundled_variant
from bp.config.table_defaults import TABLE_VARIANTS, table_defaults
from bp.data.array_input import array_encoder, weighted_rows
from bp.engine.examples import class_targets
from bp.engine.prediction import class_probabilities, predict, predict_classes
from bp.engine.runs import log_spaced_epochs
from bp.engine.settings import Settings, Targets, kind_of_classes, output_count
from bp.errors import InputError
from bp.nn.network import Network

# With scale=False, train for about this many rows in all, within these numbers of epochs.
ROW_BUDGET, FEWEST_EPOCHS, MOST_EPOCHS = 1_000_000, 200, 50_000
MAX_CURVE_POINTS, MAX_DENSE_NUMBERS = 100_000, 150_000_000


class _BPEstimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        variant: str | None = None,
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
        weight_decay: float | str | None = None,
        max_epochs: int | None = None,
        goal_mse: float | None = None,
        early_stopping: bool | None = None,
        patience: int | None = None,
        validation_fraction: float | None = None,
        scale: bool = True,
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
        self.scale = scale
        self.random_state = random_state

    def _fit(self, X: Any, Y: Floats, kind: Targets, sample_weight: ArrayLike | None) -> Self:
        # Starting weights are in the caller's units, so they rule out scaling.
        scales = self.scale and self.weights is None
        if scales and self.activation == "rbf":
            raise InputError("activation='rbf' needs scale=False; put a scaler before it instead")
        X, Y, row_weights = weighted_rows(
            _dense(X), Y, sample_weight, in_order=not scales or self.shuffle is False
        )
        encoder = array_encoder(X, Y, scale_targets=kind == "numbers") if scales else None
        if encoder:
            X, Y = encoder.inputs(X), encoder.targets(Y, "linear")
        settings = self._settings(
            len(X), X.shape[1], 0 if kind == "numbers" else max(2, Y.shape[1]), scales
        )
        every_epoch = settings.max_epochs <= MAX_CURVE_POINTS
        logged = (
            1 + np.arange(settings.max_epochs)
            if every_epoch
            else log_spaced_epochs(settings.max_epochs)
        )
        runs = fit(settings, X, Y, threads=1, log_epochs=logged, kind=kind, row_weights=row_weights)

        self._network: Network = runs.network
        matrices = runs.network.matrices(runs.parameters[0])
        matrices = encoder.in_own_units(matrices) if encoder else matrices
        self.coefs_, self.intercepts_ = [m[1:] for m in matrices], [-m[0] for m in matrices]
        self.status_, self.eta_ = str(runs.status[0]), float(runs.eta[0])
        self.n_iter_ = int(runs.epochs[0])
        self.loss_curve_: list[float] = runs.loss_curve[0, logged <= self.n_iter_].tolist()
        # Without a stopping test, the default epochs are a schedule that is meant to be used up.
        could_go_on = self.max_epochs or settings.goal_mse or settings.early_stopping
        if self.status_ == "diverged":
            warnings.warn(_DIVERGED, ConvergenceWarning, stacklevel=3)
        elif self.status_ == "max_epochs" and could_go_on and _still_improving(self.loss_curve_):
            message = f"the loss was still falling after {self.n_iter_:,} epochs; raise max_epochs"
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return self

    def _settings(self, rows: int, inputs: int, classes: int, scales: bool) -> Settings:
        given = {
            key: value for key, value in vars(self).items() if key in _KEYS and value is not None
        }
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        untouched = scales and given == {"eta": "auto"}
        variant = self.variant or ("recommended" if untouched else "standard_bp")
        if variant in TABLE_VARIANTS and self.eta == "auto":
            del given["eta"]  # their own suits any scaled table
        defaults = {"max_epochs": min(max(ROW_BUDGET // rows, FEWEST_EPOCHS), MOST_EPOCHS)}
        if scales:
            defaults = table_defaults(rows, inputs, classes, {**bundled_variant(variant), **given})
        return variant_settings(variant, {**given, "seed": seed, "seeds": 1}, defaults)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _to_run(self, X: ArrayLike) -> tuple[Network, Floats, Floats]:
        check_is_fitted(self)
        inputs = _dense(validate_data(self, X, reset=False, dtype=np.float64, accept_sparse="csr"))
        if self.status_ == "diverged":
            raise InputError(_DIVERGED)
        layers = zip(self.intercepts_, self.coefs_, strict=True)
        parameters = np.concatenate([np.append(-biases, weights) for biases, weights in layers])
        return self._network, parameters[None], inputs


_KEYS = set(_BPEstimator._get_param_names()) - {"variant", "random_state", "scale"}
_DIVERGED = "training diverged; lower eta, or scale the inputs and targets"


def _dense(X: Any) -> Floats:
    if not sparse.issparse(X):
        return np.asarray(X)
    if X.shape[0] * X.shape[1] > MAX_DENSE_NUMBERS:
        raise InputError(
            f"sparse X is made dense, which is limited to {MAX_DENSE_NUMBERS:,} numbers"
        )
    return np.asarray(X.toarray())


def _still_improving(losses: list[float]) -> bool:
    """Whether the last tenth of the epochs lowered the loss by more than a hundredth."""
    return len(losses) < 10 or min(losses[-len(losses) // 10 :]) < 0.99 * min(
        losses[: -len(losses) // 10]
    )


class BPClassifier(ClassifierMixin, _BPEstimator):  # type: ignore[misc]
    """A classifier trained by `variant`. It scales its inputs, and suits its defaults to them.

    With `scale=False` it takes the inputs as given, with the textbook's defaults.
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """y holds a label for each row, or else a column of 0 and 1 for each of several labels."""
        inputs, labels = validate_data(
            self, X, y, dtype=np.float64, accept_sparse="csr", multi_output=True
        )
        check_classification_targets(labels)
        self.classes_: NDArray[Any]
        self._multilabel = type_of_target(labels) == "multilabel-indicator"
        if self._multilabel:
            self.classes_, self._label_type = np.arange(labels.shape[1]), labels.dtype
            return self._fit(inputs, _dense(labels).astype(float), "binary", sample_weight)
        self.classes_, codes = np.unique(column_or_1d(labels, warn=True), return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("y has only one class")
        targets = class_targets(codes, output_count(len(self.classes_), self.output))
        return self._fit(
            inputs, targets, kind_of_classes(len(self.classes_), self.output), sample_weight
        )

    def predict_proba(self, X: ArrayLike) -> Floats:
        arguments = self._to_run(X)
        return np.asarray((predict if self._multilabel else class_probabilities)(*arguments)[0])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        arguments = self._to_run(X)
        if self._multilabel:
            return np.asarray(predict(*arguments)[0] > 0.5, self._label_type)
        return np.asarray(self.classes_[predict_classes(*arguments)[0]])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags


class BPRegressor(RegressorMixin, _BPEstimator):  # type: ignore[misc]
    """A regressor with linear outputs. Unless `scale=False`, it scales its inputs and targets."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        inputs, targets = validate_data(
            self, X, y, dtype=np.float64, accept_sparse="csr", multi_output=True, y_numeric=True
        )
        self._flat = targets.ndim == 1
        return self._fit(
            inputs, np.asarray(targets, float).reshape(len(targets), -1), "numbers", sample_weight
        )

    def predict(self, X: ArrayLike) -> Floats:
        outputs = predict(*self._to_run(X))
        return np.asarray(outputs[0, :, 0] if self._flat else outputs[0])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
