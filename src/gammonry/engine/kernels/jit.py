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
from numba.core.compiler import CompileResult, Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.extending import intrinsic

from gammonry.engine.cache import cache_folder, read_cached, source_digest, write_cached
from gammonry.engine.kernels.linking import EntryCompiler, Part

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return _part(function, forceinline=False)


def inline(function: Function) -> Function:
    """Compile a small kernel into each of its callers."""
    return _part(function, forceinline=True)


def _part(function: Function, forceinline: bool) -> Function:
    """An intrinsic is compiled once, where `njit` starts again for each constant argument."""

    def typing(typing_context: Any, *kinds: Any) -> Any:
        flags, target = Flags(), cpu_target.target_context
        cpu_target.options.parse_as_flags(flags, _OPTIONS)
        flags.forceinline = forceinline
        flags.no_compile = flags.no_cpython_wrapper = True
        part = Part(target.codegen(), function.__name__)
        result = compile_extra(typing_context, target, function, kinds, None, flags, {}, part)
        described = result.fndesc  # The rest of the result is large, and is let go.

        def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            context.add_linking_libs(part.with_callees())
            return context.call_internal(builder, described, signature, arguments)

        return result.signature, call

    context = inspect.Parameter("typing_context", inspect.Parameter.POSITIONAL_ONLY)
    parameters = [context, *inspect.signature(function).parameters.values()]
    typing.__name__ = function.__name__
    typing.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return cast(Function, intrinsic(typing))


def entry(function: Function) -> Function:
    """Compile a kernel that Python calls, and keep it on disk."""
    compiled = numba.njit(function, pipeline_class=EntryCompiler, **_OPTIONS)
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
