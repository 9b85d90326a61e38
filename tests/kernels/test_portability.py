"""The kernels must not depend on the processor that the tests happen to run on."""

import os
import re
import subprocess
import sys
from pathlib import Path

import llvmlite.binding as llvm
import numba
import numpy as np
import pytest

from lexloom.kernels.negative_sampling import cbow_trainer, skipgram_trainer


@pytest.mark.parametrize(
    ("kernels", "chosen"), [("negative_sampling", "13-17 or real"), ("sparse", ""), ("hals", "")]
)
def test_the_references_hold_without_avx_or_fma(kernels, chosen):
    tests = Path(__file__).with_name(f"test_{kernels}.py")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tests, "-k", chosen]
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("trainer", [skipgram_trainer, cbow_trainer])
def test_the_kernels_compile_to_neon(trainer):
    # Without Numba's reference counting, whose atomics are already tied to this processor.
    uncached = numba.njit(error_model="numpy", _nrt=False)(trainer(2, 5).py_func)
    table, ids = np.zeros((1, 32), np.float32), np.zeros(0, np.int32)
    uncached(table, table, ids, ids, ids, ids, ids, 0.1, np.zeros(1, np.uint8))
    code = uncached.inspect_llvm(uncached.signatures[0])
    assert "llvm.x86" not in code

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    module = llvm.parse_assembly(re.sub(r"(?m)^target .*", "", code))
    arm = llvm.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine()
    assert re.search(r"fmla\s+v\d+\.4s", arm.emit_assembly(module))
