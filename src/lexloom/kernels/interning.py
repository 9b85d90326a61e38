"""From UTF-8 bytes to integers: each distinct run of bytes between spaces, a chunk, gets an id."""

from lexloom.arrays import Bytes, Int32s, Int64s
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.simd import Pointer, load_int64, trailing_zeros, unchecked

NEWLINE_ID = 0
# Bytes that must follow the text and the spellings, since they are read eight at a time.
PADDING = 8

_EACH_BYTE = 0x0101010101010101
_TOP_BITS = -0x7F7F7F7F7F7F7F80
_MIXER = -0x61C8864680B583EB
_NEWLINE, _SPACE = 10, 32


@inlined
def _read_chunk(text: Pointer, start: int) -> tuple[int, int]:
    """A key and the end of the chunk at `start`, which runs to a space or a newline.

    The key of a chunk under eight bytes is its length and its bytes. Any other has a negative hash.
    """
    digest, end = 0, start
    while True:
        piece = load_int64(text, end)
        spaces, newlines = piece ^ (_EACH_BYTE * _SPACE), piece ^ (_EACH_BYTE * _NEWLINE)
        stops = ((spaces - _EACH_BYTE) & ~spaces | (newlines - _EACH_BYTE) & ~newlines) & _TOP_BITS
        if stops:
            length = trailing_zeros(stops) >> 3
            piece = piece & ((1 << 8 * length) - 1) | length << 56
            return (piece if end == start else (digest ^ piece) * _MIXER | 1 << 63), end + length
        digest = (digest ^ piece) * _MIXER
        digest ^= digest >> 29
        end += 8


@inlined
def _same_bytes(a: Pointer, a_start: int, b: Pointer, b_start: int, length: int) -> bool:
    """Compare eight or more bytes."""
    difference = load_int64(a, a_start + length - 8) ^ load_int64(b, b_start + length - 8)
    for offset in range(0, length - 8, 8):
        difference |= load_int64(a, a_start + offset) ^ load_int64(b, b_start + offset)
    return bool(difference == 0)


@kernel
def intern_chunks(
    text: Bytes, position: int, table: Int64s, spellings: Bytes, starts: Int64s, known: int, ids: Int32s, size: int
) -> tuple[int, int, int]:
    """Append to `ids[:size]` the id of each chunk and newline from `position` on.

    The text ends in a space or a newline, then PADDING. `table` is a hash table of (key, id) with
    a power of two of rows. Chunk c, of the `known` so far, is `spellings[starts[c]:starts[c + 1]]`,
    its closing newline included. The call ends early if `starts` fills up. It returns the new
    `position`, `known` and `size`.
    """
    source, stored, slots = unchecked(text), unchecked(spellings), unchecked(table)
    start_of, out = unchecked(starts), unchecked(ids)
    shift, mask = 64 - trailing_zeros(len(table)), len(table) - 1
    while position < len(text) - PADDING and known < len(starts) - 1:
        key, end = _read_chunk(source, position)
        length = end - position
        if length:
            slot = (key * _MIXER >> shift) & mask
            while slots[2 * slot]:
                chunk = slots[2 * slot + 1]
                if slots[2 * slot] == key and (
                    key > 0
                    or (
                        start_of[chunk + 1] - start_of[chunk] == length + 1
                        and _same_bytes(source, position, stored, start_of[chunk], length)
                    )
                ):
                    break
                slot = (slot + 1) & mask
            else:
                slots[2 * slot], slots[2 * slot + 1] = key, known
                for offset in range(length):
                    stored[start_of[known] + offset] = source[position + offset]
                stored[start_of[known] + length] = _NEWLINE
                start_of[known + 1] = start_of[known] + length + 1
                known += 1
            out[size] = slots[2 * slot + 1]
            size += 1
        out[size] = NEWLINE_ID
        size += source[end] == _NEWLINE
        position = end + 1
    return position, known, size


@kernel
def expand(ids: Int32s, starts: Int64s, values: Int32s, out: Int32s) -> int:
    """Replace each id c by `values[starts[c]:starts[c + 1]]`, and return the length, fit or not."""
    start_of, value, target = unchecked(starts), unchecked(values), unchecked(out)
    size = 0
    for chunk in ids:
        at = start_of[chunk]
        while at < start_of[chunk + 1]:
            if size < len(out):
                target[size] = value[at]
            size, at = size + 1, at + 1
    return size
