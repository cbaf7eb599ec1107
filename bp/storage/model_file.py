"""A trained network with its preprocessing, as an .npz file without pickle."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self, cast

import msgspec
import numpy as np

from bp.arrays import Floats
from bp.data.encoding import MAX_DEVIATIONS, Encoder, Scaler
from bp.data.table import Schema
from bp.errors import InputError
from bp.nn.network import Network
from bp.nn.windows import Windows

FORMAT_VERSION = 2
SCALER_ARRAYS = ("unit", "centre", "factor", "fill", "knee")


class _Layer(msgspec.Struct, omit_defaults=True):
    kind: Literal["dense", "radial", "local", "shared", "pool"]
    units: int
    activation: Literal["sigmoid", "tanh", "relu", "identity", "rbf", "step", "linear", "softmax"]
    windows: Windows | None = None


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
            "layers": _layers(network),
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
        windows = tuple(layer.windows for layer in about.layers if layer.windows)
        network = Network(sizes, first.activation, last.activation, windows)
        fitting = all(each.fits(*sizes[depth : depth + 2]) for depth, each in enumerate(windows))
        if not fitting or _layers(network) != about.layers:
            raise ValueError("the layers do not fit together")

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


def _layers(network: Network) -> list[_Layer]:
    layers = [
        _Layer("radial" if name == "rbf" else "dense", units, cast(Any, name))
        for units, name in zip(network.sizes[1:], network.activations, strict=True)
    ]
    for layer, windows in zip(layers, network.windows, strict=False):
        layer.kind, layer.windows = windows.kind, windows
    return layers


def _upgrade_format_1(description: dict[str, Any], arrays: dict[str, Any]) -> None:
    """Format 1 had a single target, no table name and no robust scaling."""
    schema, hidden = description["schema"], description["hidden"]
    schema |= {"targets": [schema["target"]], "target_positions": [schema["target_position"]]}
    outputs = len(arrays[f"thresholds_{len(hidden)}"])
    description |= {key: [description[key]] for key in ("target_centre", "target_spread")}
    network = Network((0, *hidden, outputs), description["activation"], description["output"])
    description["layers"] = msgspec.to_builtins(_layers(network))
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
