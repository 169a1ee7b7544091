"""The one way that kernels are compiled: without the GIL, and unable to allocate."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from gammonry.engine.cache import cache_folder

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
        # Numba reads the setting here and not later, so a host program keeps its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled.enable_caching()
        finally:
            numba.config.CACHE_DIR = theirs
    return cast(Function, compiled)
