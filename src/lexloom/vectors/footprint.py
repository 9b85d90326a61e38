"""Refusing a run that cannot fit in memory, before it starts."""

from lexloom.corpus.corpus import Corpus
from lexloom.errors import InputError
from lexloom.memory import available_memory
from lexloom.vectors.methods import RECIPES
from lexloom.vectors.options import Method, Options
from lexloom.vectors.rounds.schedule import LONGEST_ROUND

# Under this many bytes, asking would take longer than it is worth.
_NEGLIGIBLE = 1 << 26
_NGRAM_ROWS_A_WORD, _WINDOW_BYTES = 3, 12


def check_memory(corpus: Corpus, method: Method, options: Options, on_threads: bool) -> None:
    needed = _least_bytes(corpus, method, options, on_threads)
    if needed > _NEGLIGIBLE and needed > (room := available_memory()):
        raise InputError(
            f"Training {method} on {len(corpus.words):,} words needs at least "
            f"{needed / 1e9:,.1f} GB of memory, but {max(room, 0) / 1e9:,.1f} GB are free; "
            "lower the option 'vector_size', 'max_final_vocab' or 'workers'."
        )


def _least_bytes(corpus: Corpus, method: Method, options: Options, on_threads: bool) -> int:
    words, tokens, row = len(corpus.words), len(corpus.tokens), 4 * options["vector_size"]
    text = 10 * tokens if options.get("held_out") else 0
    if not RECIPES[method].in_rounds:
        # Each table has a gradient and Adam's two moments.
        return (
            text + _WINDOW_BYTES * tokens + (4 + 4 * RECIPES[method].has_output_table) * words * row
        )
    workers = options["workers"] if on_threads and options["workers"] > 1 else 0
    share = min(tokens // options["workers"], LONGEST_ROUND)
    # By Heaps' law, a round's text has about this many distinct words.
    copies = 2 * workers * min(words, round(8 * share**0.6))
    ngrams = (1 + _NGRAM_ROWS_A_WORD) * words if options["max_n"] else 0
    best = 2 * words if options["patience"] else 0
    return text + (2 * words + ngrams + best + max(copies, words)) * row
