"""From UTF-8 bytes to integers: each distinct run of bytes between spaces, a chunk, gets an id."""

from typing import Any

import numpy as np

from lexloom.arrays import Bytes, Int32s, Int64s, UInt32s
from lexloom.kernels.jit import inlined, kernel
from lexloom.kernels.simd import Pointer, load_int64, trailing_zeros, unchecked

NEWLINE_ID = 0
SENTENCE_END, DROPPED = -1, -2
# Bytes that must follow the text and the spellings, since they are read eight at a time.
PADDING = 8

_NEWLINE = 10
# Unsigned, because signed overflow is undefined in Numba.
_ONES, _TOP_BITS, _SPACES, _NEWLINES = (np.uint64(0x0101010101010101 * b) for b in b"\x01\x80 \n")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _mix(bits: Any) -> Any:
    """A number whose high bits depend on all of these."""
    return np.int64(np.uint64(bits ^ bits >> 32) * _MIXER)


@inlined
def _run_length(piece: int) -> int:
    """How many of these eight bytes come before the first space or newline."""
    spaces, newlines = np.uint64(piece) ^ _SPACES, np.uint64(piece) ^ _NEWLINES
    zero_bytes = ((spaces - _ONES) & ~spaces | (newlines - _ONES) & ~newlines) & _TOP_BITS
    return trailing_zeros(zero_bytes) >> 3


@inlined
def _read_chunk(text: Pointer, start: int) -> tuple[int, int]:
    """A key and the end of the chunk at `start`, which runs to a space or a newline.

    The key of a chunk under eight bytes is its length and its bytes. Any other has a negative hash.
    """
    digest, end = 0, start
    while _run_length(load_int64(text, end)) == 8:
        digest = _mix(digest ^ load_int64(text, end))
        end += 8
    length = _run_length(load_int64(text, end))
    tail = load_int64(text, end) & ((1 << 8 * length) - 1) | length << 56
    return (tail if end == start else _mix(digest ^ tail) | -1 << 63), end + length


@inlined
def _same_bytes(a: Pointer, a_start: int, b: Pointer, b_start: int, length: int) -> bool:
    """Compare eight or more bytes."""
    difference = load_int64(a, a_start + length - 8) ^ load_int64(b, b_start + length - 8)
    for offset in range(0, length - 8, 8):
        difference |= load_int64(a, a_start + offset) ^ load_int64(b, b_start + offset)
    return bool(difference == 0)


@kernel
def replace_bytes(text: Bytes, by_pair: Bytes) -> None:
    """Replace each byte but the last with `by_pair[byte, next byte]`."""
    for i in range(len(text) - 1):
        text[i] = by_pair[text[i], text[i + 1]]


@kernel
def intern_chunks(
    text: Bytes,
    position: int,
    table: Int64s,
    spellings: Bytes,
    starts: Int64s,
    known: int,
    ids: Int32s,
    size: int,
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
            slot = (_mix(key) >> shift) & mask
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


@kernel
def renumber(ids: Int32s, new_ids: Int32s, out: Int32s, is_open: bool) -> int:
    """Write `new_ids[ids]`, less DROPPED and the end of any empty sentence, and return the length.

    `is_open` says whether a sentence with words goes on from before.
    """
    lookup, target, size = unchecked(new_ids), unchecked(out), 0
    for old in ids:
        new = target[size] = lookup[old]
        size += (new >= 0) | (new == SENTENCE_END) & is_open
        is_open = (new >= 0) | (new == DROPPED) & is_open
    return size


@kernel
def hash_words(characters: UInt32s, lengths: Int64s, hashes: Int64s) -> None:
    """The same for a word in any process, unlike Python's own hash."""
    at = 0
    for word in range(len(lengths)):
        digest = _mix(lengths[word] + 1)
        for character in characters[at : at + lengths[word]]:
            digest = _mix(digest ^ character)
        hashes[word], at = _mix(digest), at + lengths[word]
