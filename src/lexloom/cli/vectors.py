"""The commands that train and query word vectors."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal, Unpack

from cyclopts import Parameter

import lexloom
from lexloom.cli.console import AsJson, Quiet, TextPath
from lexloom.cli.outputs import check_model_output, check_outputs
from lexloom.text.types import TokenizerName
from lexloom.vectors.model_file import describe
from lexloom.vectors.options import Method, PlainOptions

TopN = Annotated[int, Parameter(alias="-n", help="How many words to show.")]
ModelPath = Annotated[Path, Parameter(help="A file that train wrote.")]
Window = Annotated[
    int | Literal["sentence"] | None,
    Parameter(
        help='Farthest distance from a word to its context, or "sentence". Default: by method.',
        show_choices=False,
    ),
]
NamedTokenizer = Annotated[
    TokenizerName,
    Parameter(help='"words" for raw text; "whitespace" for prepared tokens, a sentence a line.'),
]


def train(
    *corpus: TextPath,
    output: Annotated[Path, Parameter(alias="-o")],
    method: Method = "skipgram",
    window: Window = None,
    tokenizer: NamedTokenizer = "words",
    quiet: Quiet = False,
    as_json: AsJson = False,
    **options: Unpack[PlainOptions],
) -> None:
    """Learn word vectors from text and save them.

    Args:
        output: The model file to write.
        method: How to learn.
    """
    from lexloom.text.sources import as_path

    paths = list(map(as_path, corpus))
    check_model_output(output, "vectors")
    vectors = lexloom.train(
        paths, method, window=window, tokenizer=tokenizer, progress=not quiet, **options
    )
    vectors.save(output)
    if as_json:
        print(json.dumps({"output": str(output), "words": len(vectors), **describe(vectors)}))
    elif not quiet:
        print(f"Saved {len(vectors):,} words to {output}.", file=sys.stderr)


def similar(
    model: ModelPath,
    /,
    *words: Annotated[str, Parameter(required=True)],
    negative: list[str] | None = None,
    topn: TopN = 10,
    as_json: AsJson = False,
) -> None:
    """Show the words closest to a word, or to several words taken together.

    Args:
        words: What to be close to.
        negative: A word to be far from. May be repeated.
    """
    vectors = lexloom.load(model)
    positive, negative = (
        [_as_key(word, vectors) for word in group] for group in (words, negative or [])
    )
    neighbours = vectors.most_similar(positive, negative, topn)
    if as_json:
        print(json.dumps([{"word": word, "similarity": cosine} for word, cosine in neighbours]))
        return
    for word, cosine in neighbours:
        print(f"{cosine:6.3f}  {word if word.isprintable() else ascii(word)}")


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


def _as_key(word: str, vectors: lexloom.WordVectors) -> str:
    """The word as the model's tokeniser would have stored it."""
    if word in vectors or vectors.settings.get("tokenizer") != "words":
        return word
    from lexloom.text.words import fold_word

    return fold_word(word)
