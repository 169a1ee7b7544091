"""The one way that kernels are compiled: without the GIL, and unable to allocate."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from gammonry.engine.cache import cache_folder, read_cached, source_digest, write_cached

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def inline(function: Function) -> Function:
    """Compile a small kernel into each of its callers."""
    compiled = numba.njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, compiled)


def entry(function: Function) -> Function:
    """Compile a kernel that Python calls, and keep it on disk."""
    compiled = numba.njit(function, **_OPTIONS)
    if folder := cache_folder():
        compiled._cache = _CheckedCache(function, folder)
    return cast(Function, compiled)


class _CheckedCache(NullCache):  # type: ignore[misc]
    """Numba's own cache has no checksums, so one damaged byte of machine code crashes a start."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._function, self._folder = function, folder

    def _path(self, signature: Any, codegen: Any) -> Path:
        neighbours = source_digest(Path(inspect.getfile(self._function)).parent)
        key = f"{signature} {codegen.magic_tuple()} {sys.implementation.cache_tag} {neighbours}"
        digest = hashlib.sha256(key.encode()).hexdigest()[:16]
        return self._folder / f"{self._function.__name__}-{digest}.code"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        content = read_cached(self._path(signature, context.codegen()))
        return content and CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, result: Any) -> None:
        assert not result.library.has_dynamic_globals, "such code holds this process's addresses"
        write_cached(self._path(signature, result.codegen), dumps(result._reduce()))
