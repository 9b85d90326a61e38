"""From a source of text to the corpus that a method trains on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from lexloom.corpus.account import Account
from lexloom.corpus.corpus import Corpus, build_corpus
from lexloom.corpus.ledger import Counted
from lexloom.corpus.phrasing import join_phrases, learn_phrases
from lexloom.corpus.reader import Readers, count_text
from lexloom.corpus.segments import Splitting
from lexloom.errors import InputError
from lexloom.text.phrases import Phrases
from lexloom.text.sources import read_passages
from lexloom.text.types import Division, Layout, Source, Word
from lexloom.vectors.options import Options
from lexloom.vectors.progress import Reporter
from lexloom.vectors.support import Support


def count(
    source: Source,
    options: Options,
    known: Sequence[Word] = (),
    readers: Readers | None = None,
    on_tokens: Callable[[int], None] = lambda _: None,
) -> Counted:
    """Here and below, `with_defaults` has checked the options."""
    division = _division(options)
    return count_text(
        read_passages(source, Layout(options["encoding"], options["column"], division)),
        Splitting(options["tokenizer"], options["punctuation"], division is not None),
        min_count=options["min_count"],
        known=known,
        workers=options["workers"],
        readers=readers,
        on_tokens=on_tokens,
    )


def read(
    source: Source, options: Options, reporter: Reporter, support: Support = Support()
) -> Corpus:
    old, cluster = support.start.old if support.start else None, support.cluster
    readers = Readers(cluster.executor, len(cluster.homes())) if cluster else None
    min_count, phrases = options["min_count"], old.phrases if old else Phrases()
    folds = options["tokenizer"] == "words"
    spellings = support.start.spellings() if support.start and folds else {}
    parts = [word for pairs in phrases.passes for pair in pairs for word in pair]
    counted = count(
        source,
        options,
        [*old.index_to_key, *parts, *spellings] if old else (),
        readers,
        reporter.advance,
    )
    if spellings and not counted.pretokenized:
        counted = replace(counted, words=[spellings.get(word, word) for word in counted.words])
    if options["phrases"]:
        reporter.start_stage("Finding phrases")
        counted, phrases = learn_phrases(counted, min_count, options["phrase_threshold"])
    else:
        counted = join_phrases(counted, phrases)
    known = old.key_to_index if old else ()
    corpus = replace(
        build_corpus(counted, min_count, options["max_final_vocab"], known), phrases=phrases
    )
    # Unsplit texts look like a list of words too, but have had their own warning.
    lone_words = corpus.account.kept_tokens < 1.01 * corpus.account.sentences
    if lone_words and not any(" " in str(word) for word in corpus.words):
        raise InputError(
            "Hardly any sentence holds two words of the vocabulary, so there is nothing to learn "
            "from; give running text, not a word on each line."
        )
    if documents := _division(options):
        _check_documents(corpus.account, documents)
    if support.start:
        support.start.bind(corpus.words)
    reporter.say(str(corpus.account))
    return corpus


def _division(options: Options) -> Division | Literal["auto"] | None:
    return (options["documents"] or "auto") if options.get("word_weights") == "idf" else None


def _check_documents(account: Account, division: str) -> None:
    if division != "auto" and division not in account.document_unit:
        raise InputError(
            "The option 'documents' divides only plain files, and this corpus has "
            f"{account.document_unit}, each of which is a document; leave it out."
        )
    if account.documents < 2:
        raise InputError(
            "IDF weights need several documents, but the corpus is one; give more, divide a file "
            "with the option 'documents', or set 'word_weights' to 'surprisal'."
        )
