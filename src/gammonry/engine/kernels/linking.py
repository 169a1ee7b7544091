"""Has LLVM optimise a kernel, and write its machine code, only as a part of a whole entry.

Numba does both for each function, and again inside each of its callers, at every level of calls.
"""

import gc
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: llvm.ModuleRef) -> None:
        """Only shrink the code, which each entry that needs it will copy."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.run(module, self._codegen._pass_builder())


class Part(_Library):
    """One kernel's LLVM code, which only declares the kernels that it calls."""

    def with_callees(self) -> list[JITCodeLibrary]:
        return [self, *dict.fromkeys(self._linking_libraries)]

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> llvm.ModuleRef:
        return self._final_module


class _Whole(_Library):
    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        super().finalize()

    def _optimize_final_module(self) -> None:
        # LLVM may then drop a part once it is inlined, and pass it only the arguments that it uses.
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = llvm.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class EntryCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> CompileResult:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        # Numba keeps most of what it makes, so frequent looks for garbage add a tenth to the time.
        usual = gc.get_threshold()
        gc.set_threshold(100_000)
        try:
            return super().compile_extra(function)
        finally:
            gc.set_threshold(*usual)
