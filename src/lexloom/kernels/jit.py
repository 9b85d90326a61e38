"""How kernels are compiled and cached."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCE_CHECKSUM = zlib.crc32(
    b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
)


def kernel(function: Function) -> Function:
    """Compile on first call, keep the result on disk, and run without the GIL."""
    # Numba watches only a kernel's own file, and would miss a change to what the kernel inlines.
    function.__qualname__ += f"_{_SOURCE_CHECKSUM:08x}"
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written to, so each process compiles anew
        compiled.enable_caching()
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Compile a piece of a kernel into its callers, where its constant arguments unroll loops."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


@contextmanager
def on_compile(callback: Callable[[], None]) -> Iterator[None]:
    """Call back whenever Numba starts to compile, which it does not for a cached kernel."""

    class Listener(event.Listener):
        def on_start(self, event: Any) -> None:
            callback()

        def on_end(self, event: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
