"""A trained network with its preprocessing, as an .npz file without pickle."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

import msgspec
import numpy as np

from bp.arrays import Floats
from bp.data.encoding import Encoder, Scaler
from bp.data.table import Schema
from bp.errors import InputError
from bp.nn.network import Network

FORMAT_VERSION = 2
SCALER_ARRAYS = ("unit", "centre", "factor", "fill")


class _Description(msgspec.Struct):
    schema: Schema
    hidden: tuple[int, ...]
    activation: Literal["sigmoid", "tanh", "relu", "identity"]
    output: Literal["step", "linear", "sigmoid", "softmax"]
    target_centre: list[float]
    target_spread: list[float]


@dataclass(frozen=True)
class Model:
    encoder: Encoder
    network: Network
    parameters: Floats

    def to_bytes(self) -> bytes:
        encoder, network = self.encoder, self.network
        description = {
            "schema": encoder.schema,
            "hidden": network.sizes[1:-1],
            "activation": network.activation,
            "output": network.output,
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
    def _from_arrays(cls, arrays: np.lib.npyio.NpzFile) -> Self:
        description = msgspec.json.decode(str(arrays["description"]))
        if arrays["format_version"] == 1:
            description = _from_format_1(description)
        about = msgspec.convert(description, _Description)
        inputs = len(about.schema.inputs)
        network = Network(
            (inputs, *about.hidden, about.schema.outputs(about.output)),
            about.activation,
            about.output,
        )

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
        return cls(Encoder(about.schema, scaler, *scaling), network, np.concatenate(layers))


def _from_format_1(description: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had a single target."""
    schema = description["schema"]
    schema |= {"targets": [schema["target"]], "target_positions": [schema["target_position"]]}
    return description | {key: [description[key]] for key in ("target_centre", "target_spread")}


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
