"""The word tokeniser. No word holds a space, so a text may be tokenised a chunk at a time."""

import string
import unicodedata

import numpy as np
import regex
from icu4py.breakers import WordBreaker

from lexloom.arrays import Bytes

_WORD = regex.compile(
    r"""
    (?: \p{L}\p{M}* (?: \. \p{L}\p{M}*+ (?![\p{L}\p{N}]) )+ # e.g, u.s.a
      | [\p{L}\p{N}] [\p{L}\p{M}\p{N}]*
        (?: (?: ['’_\u00ad\u200c\u200d]+                # don't, a_b, soft hyphens and joiners
              | (?<=\d) [.,] (?=\d)                     # 3.5, 1,000
              | (?<=\p{L}) - (?=\d)                     # covid-19
            ) [\p{L}\p{N}] [\p{L}\p{M}\p{N}]*
        )*
    )
    """,
    regex.VERBOSE,
)
_WORD_OR_MARK = regex.compile(rf"{_WORD.pattern} | [\p{{P}}\p{{S}}]", regex.VERBOSE)
# The last is what lower() makes of the Turkish İ.
_VARIANTS = [("’", "'"), ("ʼ", "'"), ("\N{SOFT HYPHEN}", ""), ("i\N{COMBINING DOT ABOVE}", "i")]
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def split_words(text: str) -> list[str]:
    """The lower-cased words of a text, without punctuation."""
    if text.isascii():
        return [text.lower()] if text.isalnum() else _WORD.findall(text.lower())
    # Words are found before they are normalised, or the letters of "™" would join the last word.
    words = text if text.isalpha() else " ".join(_WORD.findall(text))
    words = unicodedata.normalize("NFKC", words).lower()
    for variant, plain in _VARIANTS:
        words = words.replace(variant, plain)
    if not _UNSPACED.search(words):
        return words.split()
    return [piece for word in words.split() for piece in _split_unspaced(word)]


def split_words_and_marks(text: str) -> list[str]:
    """Like `split_words`, with each punctuation mark or symbol as a token of its own."""
    return [
        token
        for piece in _WORD_OR_MARK.findall(text)
        for token in split_words(piece) or [unicodedata.normalize("NFKC", piece).strip()]
    ]


def count_words(text: str) -> int:
    """As `str.split` counts them, but a run of a script without spaces counts as its words."""
    chunks = text.split()
    if text.isascii() or not _UNSPACED.search(text):
        return len(chunks)
    return sum(max(len(split_words(c)), 1) if _UNSPACED.search(c) else 1 for c in chunks)


def simpler_bytes() -> Bytes:
    """What each byte of UTF-8 may be replaced with, given the next, without changing any word.

    Without capitals and most punctuation, a text has under half as many distinct chunks.
    """
    table = np.repeat(np.frombuffer(bytes(range(256)).lower(), np.uint8), 256).reshape(256, 256)
    table[[byte for byte in string.punctuation.encode() if byte not in b"'_.,-"]] = ord(" ")
    table[np.ix_(list(b".,"), list(b" \n"))] = ord(" ")
    table[ord("-"), list(string.ascii_letters.encode())] = ord(" ")
    return table


def _split_unspaced(word: str) -> list[str]:
    if not _UNSPACED.search(word):
        return [word]
    return [piece for piece in WordBreaker(word, "") if _WORD.match(piece)]


def fold_word(word: str) -> str:
    """A typed word as `split_words` spells it. "C++" is not "c", so nothing is cut off."""
    found = split_words(word)
    return found[0] if len(found) == 1 and word[0].isalnum() and word[-1].isalnum() else word
