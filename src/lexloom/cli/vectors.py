"""The commands that train and query word vectors."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal, Unpack

from cyclopts import Parameter

import lexloom
from lexloom.cli.console import AsJson, ClusterAddress, Flag, Quiet, TextPath
from lexloom.cli.outputs import check_model_output, check_outputs
from lexloom.errors import InputError
from lexloom.storage import stored_kind
from lexloom.text.types import TokenizerName, Word
from lexloom.vectors.model_file import describe
from lexloom.vectors.options import Method, PlainOptions
from lexloom.vectors.records import Format

TopN = Annotated[int, Parameter(alias="-n", help="How many words to show.")]
ModelPath = Annotated[
    Path, Parameter(help="A file that train wrote, or one of word2vec, GloVe or fastText.")
]
Window = Annotated[
    int | Literal["sentence"] | None,
    Parameter(
        help='Farthest distance from a word to its context, or "sentence". Default: by method.',
        show_choices=False,
    ),
]
NamedTokenizer = Annotated[
    TokenizerName | None,
    Parameter(
        help='"words" (the default) for raw text; "whitespace" for tokens, a sentence a line.'
    ),
]


def train(
    *corpus: TextPath,
    output: Annotated[Path, Parameter(alias="-o")],
    method: Method | None = None,
    start: Path | None = None,
    freeze: Flag = False,
    resume: Flag = False,
    checkpoint: Path | None = None,
    checkpoint_every: float = 60,
    cluster: ClusterAddress = None,
    window: Window = None,
    tokenizer: NamedTokenizer = None,
    quiet: Quiet = False,
    as_json: AsJson = False,
    **options: Unpack[PlainOptions],
) -> None:
    """Learn word vectors from text and save them.

    Args:
        output: The model file to write.
        method: How to learn. Default: skipgram.
        start: Vectors to train on from. New words are added to them.
        freeze: Keep the vectors of the start's words as they are.
        resume: Go on from the checkpoint of an interrupted run, if there is one.
        checkpoint: Where to keep the run's state until it ends. Default: beside the output.
        checkpoint_every: Seconds between checkpoints.
    """
    from lexloom.text.sources import as_path

    paths = list(map(as_path, corpus))
    check_model_output(output, "vectors")
    checkpoint = checkpoint or output.with_name(f"{output.name}.checkpoint")
    if checkpoint.resolve() == output.resolve():
        raise InputError("The checkpoint and the output must be two files.")
    vectors = lexloom.train(
        paths,
        method,
        start=start,
        freeze=freeze,
        checkpoint=checkpoint,
        checkpoint_every=checkpoint_every,
        resume=resume,
        cluster=cluster,
        window=window,
        tokenizer=tokenizer,
        progress=not quiet,
        **options,
    )
    vectors.save(output)
    checkpoint.unlink(missing_ok=True)
    if as_json:
        print(json.dumps({"output": str(output), "words": len(vectors), **describe(vectors)}))
    elif not quiet:
        print(f"Saved {len(vectors):,} words to {output}.", file=sys.stderr)


def similar(
    model: ModelPath,
    /,
    *words: Annotated[str, Parameter(required=True)],
    negative: list[str] | None = None,
    among: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    topn: TopN = 10,
    as_json: AsJson = False,
) -> None:
    """Show the words closest to a word, or to several words taken together.

    Args:
        words: What to be close to.
        negative: A word to be far from. May be repeated.
        among: Search only these words.
    """
    vectors = lexloom.load(model, mmap=bool(stored_kind(model)))
    near, far, allowed = (
        [_as_key(word, vectors) for word in group] for group in (words, negative or [], among or [])
    )
    for word in allowed:
        vectors.get_index(word)  # a typed word that is unknown is a slip
    neighbours = vectors.most_similar(near, far, topn, among=allowed or None)
    if as_json:
        print(json.dumps([{"word": word, "similarity": cosine} for word, cosine in neighbours]))
        return
    for word, cosine in neighbours:
        print(f"{cosine:6.3f}  {word if str(word).isprintable() else ascii(word)}")


def analogy(
    model: ModelPath, a: str, b: str, c: str, /, *, topn: TopN = 10, as_json: AsJson = False
) -> None:
    """Complete "A is to B as C is to ...", as in: man king woman.

    Args:
        a: The first word of the known pair.
        b: The second word of the known pair.
        c: The word whose partner is sought.
    """
    similar(model, b, c, negative=[a], topn=topn, as_json=as_json)


def explore(model: ModelPath, /, *, html: Annotated[Path, Parameter(alias="-o")]) -> None:
    """Write a page with a map of the words, their neighbours, analogies and the loss curve.

    Args:
        html: The page to write.
    """
    check_outputs([model], html=html)
    lexloom.load(model).to_html(html)


def export(
    model: ModelPath,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    format: Format | None = None,
    limit: int | None = None,
    encoding: str | None = None,
) -> None:
    """Write vectors in another tool's format, or another tool's vectors in lexloom's.

    Args:
        output: The file to write. It is compressed if it ends in .gz, .bz2, .xz or .zst.
        format: Default: by the suffix, which may be .bin, .tsv or .lexloom; else word2vec-text.
        limit: Keep only so many words, the most frequent.
        encoding: Of the words in another tool's file. Default: UTF-8.
    """
    check_outputs([model], output=output)
    if is_ours := format is None and output.suffix.lower() == ".lexloom":
        check_model_output(output, "vectors")
    vectors = lexloom.load(model, limit=limit, encoding=encoding)
    if is_ours:
        vectors.save(output)
    else:
        vectors.export(output, format)


def _as_key(word: str, vectors: lexloom.WordVectors) -> Word:
    """The word as the model's tokeniser would have stored it."""
    if len(vectors) and isinstance(vectors.index_to_key[0], int):
        return int(word) if word.removeprefix("-").isdecimal() else word
    if word in vectors or vectors.settings.get("tokenizer") != "words":
        return word
    from lexloom.text.words import fold_word

    return " ".join(map(fold_word, word.split()))
