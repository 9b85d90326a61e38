"""Numba kernels: arrays in, arrays out. They trust their arguments, so callers validate."""
