"""A trained network with its preprocessing, as an .npz file without pickle."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import msgspec
import numpy as np

from bp.arrays import Floats
from bp.data.encoding import MAX_DEVIATIONS, Encoder, Scaler
from bp.data.table import Schema
from bp.errors import InputError
from bp.nn.network import Network

FORMAT_VERSION = 2
SCALER_ARRAYS = ("unit", "centre", "factor", "fill", "knee")


class _Layer(msgspec.Struct):
    kind: Literal["dense"]
    units: int
    activation: Literal["sigmoid", "tanh", "relu", "identity", "step", "linear", "softmax"]


class _Description(msgspec.Struct):
    table: str
    schema: Schema
    layers: Annotated[list[_Layer], msgspec.Meta(min_length=1)]
    target_centre: list[float]
    target_spread: list[float]


@dataclass(frozen=True)
class SavedModel:
    """`table` is the name of the table that it learnt from."""

    table: str
    encoder: Encoder
    network: Network
    parameters: Floats

    def to_bytes(self) -> bytes:
        encoder, network = self.encoder, self.network
        description = {
            "table": self.table,
            "schema": encoder.schema,
            "layers": _dense_layers(
                network.sizes[1:-1], network.activation, network.sizes[-1], network.output
            ),
            "target_centre": encoder.target_centre.tolist(),
            "target_spread": encoder.target_spread.tolist(),
        }
        arrays = {name: getattr(encoder.scaler, name) for name in SCALER_ARRAYS}
        for layer, matrix in enumerate(network.matrices(self.parameters)):
            arrays |= {f"thresholds_{layer}": matrix[0], f"weights_{layer}": matrix[1:]}
        file, text = io.BytesIO(), msgspec.json.encode(description).decode()
        np.savez(file, format_version=FORMAT_VERSION, description=text, **arrays)
        return file.getvalue()

    @classmethod
    def load(cls, path: Path) -> Self:
        content = path.read_bytes()
        try:
            with np.lib.npyio.NpzFile(io.BytesIO(content)) as arrays:
                version = int(arrays["format_version"])
                if version <= FORMAT_VERSION:
                    return cls._from_arrays(arrays)
        except _DAMAGE:
            raise InputError(f"{path}: not a bp-lab model, or a damaged one") from None
        raise InputError(
            f"{path}: model format {version} is newer than this bp-lab reads "
            f"({FORMAT_VERSION}); upgrade bp-lab"
        )

    @classmethod
    def _from_arrays(cls, file: np.lib.npyio.NpzFile) -> Self:
        arrays, description = dict(file), msgspec.json.decode(str(file["description"]))
        if arrays["format_version"] == 1:
            _upgrade_format_1(description, arrays)
        about = msgspec.convert(description, _Description)
        inputs, first, last = len(about.schema.inputs), about.layers[0], about.layers[-1]
        if last.units != about.schema.outputs(last.activation):
            raise ValueError("the outputs do not match the classes")
        sizes = inputs, *(layer.units for layer in about.layers)
        network = Network(sizes, first.activation, last.activation)

        def read(name: str, *shape: int) -> Floats:
            array = np.asarray(arrays[name], np.float64)
            if array.shape != shape or not np.isfinite(array).all():
                raise ValueError(name)
            return array

        layers = [
            np.append(read(f"thresholds_{layer}", units), read(f"weights_{layer}", rows - 1, units))
            for layer, (rows, units) in enumerate(network.shapes)
        ]
        scaler = Scaler(*(read(name, inputs) for name in SCALER_ARRAYS))
        targets = len(about.schema.targets)
        scaling = np.reshape([about.target_centre, about.target_spread], (2, targets))
        return cls(
            about.table, Encoder(about.schema, scaler, *scaling), network, np.concatenate(layers)
        )


def _dense_layers(hidden: Sequence[int], activation: str, outputs: int, output: str) -> list[Any]:
    layers = [*((units, activation) for units in hidden), (outputs, output)]
    return [{"kind": "dense", "units": units, "activation": name} for units, name in layers]


def _upgrade_format_1(description: dict[str, Any], arrays: dict[str, Any]) -> None:
    """Format 1 had a single target, no table name and no robust scaling."""
    schema, hidden = description["schema"], description["hidden"]
    schema |= {"targets": [schema["target"]], "target_positions": [schema["target_position"]]}
    outputs = len(arrays[f"thresholds_{len(hidden)}"])
    description |= {key: [description[key]] for key in ("target_centre", "target_spread")}
    description["layers"] = _dense_layers(
        hidden, description["activation"], outputs, description["output"]
    )
    description["table"], arrays["knee"] = "", np.full_like(arrays["unit"], MAX_DEVIATIONS)


_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    EOFError,
    KeyError,
    NotImplementedError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)
