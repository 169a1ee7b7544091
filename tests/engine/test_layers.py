import json
import os
import subprocess
import sys

import llvmlite.binding as llvm
import numba
import numpy as np
import pytest
from llvmlite import ir

from gammonry.engine.kernels import layers
from gammonry.engine.layout import ACTIVE, FEATURE_SHIFT, LANES, TILE

INPUTS, FEATURES, NEURONS = 96, 8, 64
X86_PATHS = layers.X86_PATHS
HOST_PATHS = X86_PATHS if layers.PATH in X86_PATHS else [layers.PORTABLE, layers.ARM]
RUNNABLE = HOST_PATHS[: HOST_PATHS.index(layers.PATH) + 1]
# VNNI's tiling with plain arithmetic, so that a CPU without the instruction still checks it.
WIDE = layers.PORTABLE._replace(name="portable, as wide as VNNI", width=layers.VNNI.width)


@pytest.mark.parametrize("path", [*RUNNABLE, WIDE], ids=lambda path: path.name)
def test_each_path_gives_the_exact_sums(path):
    layer = layers.dense(INPUTS, NEURONS, path, FEATURES)
    run = numba.njit(lambda sums, active, weights: layer(sums, active, weights))
    random = np.random.default_rng(1)
    active = random.integers(0, ACTIVE + 1, (LANES, INPUTS)).astype(np.uint8)
    weights = random.integers(-127, 128, (NEURONS, INPUTS)).astype(np.int8)
    active[0], weights[0], weights[1] = ACTIVE, 127, -127  # where AVX2 would saturate, if ever
    tiled = weights.reshape(NEURONS // TILE, TILE, -1, 4).transpose(0, 2, 1, 3).copy()
    sums = np.zeros((LANES, NEURONS), np.int32)
    for share in (1, 0.05, 0):  # groups of zeros are skipped
        sparse = active * (random.random(active.shape) < share)
        run(sums, sparse, tiled)
        shifted = sparse.astype(int)
        shifted[:, -FEATURES:] <<= FEATURE_SHIFT
        assert (sums == shifted @ weights.astype(int).T).all()


@pytest.mark.parametrize(
    ("cpu", "features", "path"),
    [
        ("znver4", "+avx2,+avx512f,+avx512bw,+avx512vnni", layers.VNNI),
        ("skylake-avx512", "+avx2,+avx512f,+avx512bw,-avx512vnni", layers.AVX2),
        ("alderlake", "+ssse3,+avx2,+avxvnni,-avx512f", layers.AVX_VNNI),
        ("core2", "+sse2,+ssse3,-avx2", layers.SSSE3),
        ("k8", "+sse2,-ssse3", layers.PORTABLE),
        ("apple-m1", "", layers.ARM),
        ("neoverse-n1", "+neon,+crc", layers.ARM),
        ("cortex-a72", "+neon,+crc", layers.PORTABLE),
        ("generic", "", layers.PORTABLE),
    ],
)
def test_the_path_follows_the_cpu(cpu, features, path):
    assert layers.path_for(cpu, features) is path


@pytest.mark.parametrize(
    ("path", "triple", "cpu", "instruction"),
    [
        (layers.VNNI, "x86_64-unknown-linux-gnu", "icelake-server", "vpdpbusd"),
        (layers.AVX_VNNI, "x86_64-unknown-linux-gnu", "alderlake", "vpdpbusd"),
        (layers.ARM, "arm64-apple-darwin", "apple-m1", "sdot"),
        (layers.ARM, "aarch64-unknown-linux-gnu", "neoverse-n1", "sdot"),
    ],
)
def test_a_path_for_another_cpu_assembles_to_its_instruction(path, triple, cpu, instruction):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    try:
        machine = llvm.Target.from_triple(triple).create_target_machine(cpu)
    except RuntimeError:
        pytest.skip(f"this LLVM cannot write code for {triple}")
    sums = ir.VectorType(ir.IntType(32), path.width)
    octets = ir.VectorType(ir.IntType(8), 4 * path.width)
    module = ir.Module()
    function = ir.Function(module, ir.FunctionType(sums, [sums, octets, octets]), "products")
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(path.add_products(builder, *function.args))
    parsed = llvm.parse_assembly(str(module))
    parsed.verify()
    assert instruction in machine.emit_assembly(parsed)


ASK = """
import json, gammonry
from gammonry.engine.kernels.layers import PATH
choices = gammonry.Engine(1).plays(gammonry.Position.opening(), "43", breadth=20)
print(json.dumps([PATH.name, [(str(each.play), each.equity) for each in choices]]))
"""


def test_a_plain_cpu_gives_the_same_answers_as_this_one():
    def ask(**settings):
        done = subprocess.run(
            [sys.executable, "-c", ASK], env=os.environ | settings, capture_output=True, check=True
        )
        return json.loads(done.stdout)

    name, plain = ask(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    assert name == "portable"
    assert plain == ask()[1]
