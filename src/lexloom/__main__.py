"""The process behind `lexloom` and `python -m lexloom`."""

import gc

# Importing Numba makes enough objects for several full collections, which find nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from lexloom.cli import main

    status = main()
    gc.freeze()  # or the way out would go through them all again
    return status


if __name__ == "__main__":
    raise SystemExit(run())
