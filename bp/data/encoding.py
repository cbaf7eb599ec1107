"""Imputing, one-hot encoding and scaling, fitted on training rows alone.

This is plain NumPy, not scikit-learn, because saved models hold it without pickle, training jobs
would take three times as long to start, and values near 1e300 must not overflow.
"""

from typing import Self

import msgspec
import numpy as np

from bp.arrays import Floats
from bp.data.sources import Scale
from bp.data.table import Schema
from bp.engine.examples import class_targets

# A new value this far from the training data is held there, so that outputs stay finite.
MAX_DEVIATIONS = 1e6
# Robust scaling compresses values beyond this many deviations.
KNEE = 3.0
# The interquartile range of a normal distribution, in standard deviations.
NORMAL_IQR = 1.349


class Scaler(msgspec.Struct, frozen=True):
    """x′ = (x / unit − centre) · factor, and `fill` where x is missing.

    Beyond ±`knee`, x′ grows only as a logarithm, so that outliers cannot swamp the other rows.
    A column that never varied in training has factor 0, so no untrained weight sees an input.
    """

    unit: Floats
    centre: Floats
    factor: Floats
    fill: Floats
    knee: Floats

    @classmethod
    def fitted(cls, columns: Floats, scale: Scale, numeric: list[bool]) -> Self:
        present = ~np.isnan(columns)
        low = columns.min(axis=0, where=present, initial=np.inf)
        high = columns.max(axis=0, where=present, initial=-np.inf)
        varies = high > low
        scaled = varies & numeric & (scale != "none")
        unit = np.where(scaled, np.maximum(abs(low), abs(high)), 1.0)
        if scale == "shared":
            # Shared weights need every pixel in the same unit, even one that is always blank.
            unit, varies = np.where(numeric, unit.max(), 1.0), varies | numeric
        shrunk = np.where(present & varies, columns, 0) / unit
        counts = present.sum(axis=0).clip(1)
        mean = (shrunk / counts).sum(axis=0)
        centre, factor = np.zeros_like(mean), varies.astype(float)
        knee = np.where(scaled & (scale == "robust"), KNEE, MAX_DEVIATIONS)
        if scale in ("standard", "robust"):
            deviations = np.where(present & scaled, shrunk - mean, 0)
            spread = np.sqrt(np.einsum("ij,ij->j", deviations, deviations) / counts)
            for index in np.flatnonzero(knee == KNEE):
                low, median, high = np.quantile(shrunk[present[:, index], index], [0.25, 0.5, 0.75])
                # A column that is mostly one value has no interquartile range to go by.
                if (robust := (high - low) / NORMAL_IQR) > 1e-300:
                    mean[index], spread[index] = median, robust
            centre = np.where(scaled, mean, 0)
            np.divide(1, spread, out=factor, where=spread > 0)
        return cls(unit, centre, factor, (mean - centre) * factor, knee)

    @property
    def means(self) -> Floats:
        """What a missing value counts as, in the column's own units."""
        return (self.fill / np.where(self.factor == 0, 1, self.factor) + self.centre) * self.unit

    def expanded(self, inputs: Floats) -> Floats:
        """How many deviations from the centre `inputs` were before they were compressed."""
        return np.asarray(
            np.minimum(abs(inputs), self.knee) + np.expm1((abs(inputs) - self.knee).clip(0))
        )

    def apply(self, columns: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            result = columns / self.unit
            result -= self.centre
            result *= self.factor
        np.copyto(result, self.fill, where=np.isnan(result))
        result.clip(-MAX_DEVIATIONS, MAX_DEVIATIONS, out=result)
        rows, columns_beyond = np.nonzero(abs(result) > self.knee)
        far, knee = result[rows, columns_beyond], self.knee[columns_beyond]
        result[rows, columns_beyond] = np.sign(far) * (knee + np.log1p(abs(far) - knee))
        return result


class Encoder(msgspec.Struct, frozen=True):
    """Turns rows into a network's inputs and targets, and its outputs back into answers.

    A regression's targets are `target_centre + target_spread · outputs`.
    """

    schema: Schema
    scaler: Scaler
    target_centre: Floats
    target_spread: Floats

    @classmethod
    def fitted(cls, schema: Schema, values: Floats, labels: Floats, scale: Scale) -> Self:
        numeric = [not each.categories for each in schema.features for _ in each.inputs]
        scaler = Scaler.fitted(_expanded(schema, values), scale, numeric)
        if schema.classes:
            return cls(schema, scaler, np.zeros(1), np.ones(1))
        unit = np.where(labels.any(axis=0), abs(labels).max(axis=0), 1.0)
        centre, spread = np.mean(labels / unit, axis=0), np.std(labels / unit, axis=0)
        return cls(schema, scaler, centre * unit, np.where(spread > 0, spread, 1.0) * unit)

    def inputs(self, values: Floats) -> Floats:
        return self.scaler.apply(_expanded(self.schema, values))

    def targets(self, labels: Floats, output: str) -> Floats:
        if self.schema.classes:
            return class_targets(labels[:, 0], self.schema.outputs(output))
        return labels / self.target_spread - self.target_centre / self.target_spread

    def numbers(self, outputs: Floats) -> Floats:
        """A regression network's outputs in the target's own units."""
        largest = np.finfo(float).max
        with np.errstate(over="ignore"):
            return (self.target_centre + self.target_spread * outputs).clip(-largest, largest)

    def in_own_units(self, matrices: list[Floats]) -> list[Floats]:
        """The same network with the scaling built in, so that it maps unscaled inputs to answers.

        Each matrix has its thresholds in the first row.
        """
        scaler, layers = self.scaler, [matrix.copy() for matrix in matrices]
        with np.errstate(over="ignore", invalid="ignore"):
            layers[0][0] += (scaler.centre * scaler.factor) @ layers[0][1:]
            layers[0][1:] *= (scaler.factor / scaler.unit)[:, None]
            layers[-1] *= self.target_spread
            layers[-1][0] -= self.target_centre
        return layers


def _expanded(schema: Schema, values: Floats) -> Floats:
    if not any(feature.categories for feature in schema.features):
        return values
    blocks = []
    for feature, column in zip(schema.features, values.T[..., None], strict=True):
        if not feature.categories:
            blocks.append(column)
            continue
        indicators = np.where(np.isnan(column), np.nan, column == range(len(feature.categories)))
        blocks.append(
            indicators @ np.array(feature.codes)[:, None] if feature.codes else indicators
        )
    return np.hstack(blocks)
