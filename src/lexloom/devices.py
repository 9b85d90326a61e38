"""The option `device`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lexloom.errors import InputError
from lexloom.extras import require_extra
from lexloom.rules import Rule

DEVICE = Rule(
    "'cpu', 'cuda' or one such as 'cuda:1'",
    lambda value: bool(re.fullmatch("cpu|cuda(:[0-9]+)?", str(value))),
    str,
)


def check_device(name: str) -> None:
    """Refuse a GPU that is not there, before any work is done."""
    if DEVICE.check("device", name) == "cpu":
        return
    require_extra("torch", f"The device {name!r}")
    import torch

    if int(str(name).partition(":")[2] or 0) >= torch.cuda.device_count():
        raise InputError(f"PyTorch finds no GPU {name!r} here; leave out the option 'device'.")


@contextmanager
def on_device(name: str, tensor_cores: bool) -> Iterator[None]:
    """Set the precision of float32 products, and say in our words if the GPU is full."""
    if name == "cpu":
        yield
        return
    import torch

    products = torch.backends.cuda.matmul
    before, products.fp32_precision = products.fp32_precision, "tf32" if tensor_cores else "ieee"
    try:
        yield
    except torch.cuda.OutOfMemoryError as error:
        raise InputError(f"The GPU {name!r} has too little free memory for this run.") from error
    finally:
        products.fp32_precision = before
