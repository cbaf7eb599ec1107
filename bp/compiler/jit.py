"""Has LLVM turn a program's text into machine code, and runs it."""

import ctypes
import hashlib
import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Protocol

import llvmlite
import numpy as np
from llvmlite import binding as llvm
from numpy.typing import NDArray

from bp.arrays import Floats
from bp.compiler.memory import CACHE_LINE, Layout, round_up
from bp.compiler.symbols import Symbol

CPU, FEATURES = llvm.get_host_cpu_name(), llvm.get_host_cpu_features()
#: How many floats fit in one of this processor's vector registers.
WIDTH = 8 if FEATURES.get("avx512f") else 4 if FEATURES.get("avx") else 2
LONG_PROGRAM = 1_000_000
ARITY = {"fmuladd": 3, "copysign": 2}


class ObjectCache(Protocol):
    def get(self, key: str, /) -> bytes | None: ...
    def __setitem__(self, key: str, code: bytes, /) -> None: ...


#: Machine code by a hash of its text. Set this to share the code between processes.
object_cache: ObjectCache | None = None
_lock = threading.Lock()


class Executable:
    """A compiled program. Its variables live in a workspace, which has a row for each group."""

    def __init__(
        self,
        text: str,
        layout: Layout,
        size: int,
        names: Sequence[str],
        tables: Mapping[str, NDArray[Any]],
    ) -> None:
        self.layout, self._names, self._tables = layout, names, tables
        # An odd number of cache lines keeps the groups out of each other's cache sets.
        self.group_size = round_up(size, CACHE_LINE) | CACHE_LINE
        with _lock:
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _new_machine())
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(_object_code(text)))
            self._engine.finalize_object()
            signature = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
            self._main = signature(self._engine.get_function_address("run"))

    def workspace(self, groups: int) -> Floats:
        """Zeros that start on a cache line."""
        size = groups * self.group_size
        memory = np.zeros(size + 2 * CACHE_LINE)  # a view may read a vector past its last element
        start = -memory.ctypes.data // memory.itemsize % CACHE_LINE
        return memory[start : start + size].reshape(groups, -1)

    def view(self, workspace: Floats, variable: Symbol) -> Floats:
        """A variable's values, as groups × copies × rows × columns."""
        return self.layout.view(workspace, variable.node.detail)

    def view_of_numbers(self, workspace: Floats, variables: Sequence[Symbol]) -> Floats:
        """1 × 1 variables that were made one after another, as groups × copies × variables."""
        first = variables[0].node.detail
        row = replace(first, shape=(1, len(variables)), strides=(0, first.size))
        return self.layout.view(workspace, row)[:, :, 0]

    def run(self, workspace: Floats, groups_at_once: int, **arguments: Any) -> None:
        """Other threads go on meanwhile. Tables must be contiguous, and of their declared type."""
        sizes = {
            "groups": len(workspace),
            "groups_at_once": groups_at_once if self.layout.lanes else 1,
        }
        arguments |= {"group_size": self.group_size, **sizes, **self._tables}
        values = [arguments[name] for name in self._names]
        words = [each.ctypes.data if isinstance(each, np.ndarray) else each for each in values]
        self._main(workspace.ctypes.data, (ctypes.c_int64 * len(words))(*words))


def _object_code(text: str) -> bytes:
    target = f"{CPU} {FEATURES.flatten()} {llvmlite.__version__}"
    key = hashlib.sha256(f"{target} {text}".encode()).hexdigest()
    if object_cache is not None and (code := object_cache.get(key)):
        return code
    module, machine = llvm.parse_assembly(text + _declarations(text)), _machine()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    # The loops are already tiled and vectorised, so a few cheap passes are enough.
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    # Simplifying the loops' addresses would take most of a long program's time. The option is
    # global, so it is put back for other users of LLVM.
    llvm.set_option("", f"-disable-lsr={int(len(text) > LONG_PROGRAM)}")
    code = bytes(machine.emit_object(module))
    llvm.set_option("", "-disable-lsr=0")
    if object_cache is not None:
        object_cache[key] = code
    return code


def _declarations(text: str) -> str:
    lines = ["\ndeclare void @llvm.prefetch(ptr, i32, i32, i32)"]
    for name, op, width in sorted(set(re.findall(r"(@llvm\.(\w+)\.v(\d+)f64)", text))):
        kind = f"<{width} x double>"
        lines.append(f"\ndeclare {kind} {name}({', '.join([kind] * ARITY.get(op, 1))})")
    return "".join(lines)


def _new_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=CPU, features=FEATURES.flatten(), opt=2, jit=True)


_machine = cache(_new_machine)
