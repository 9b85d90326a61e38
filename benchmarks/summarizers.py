"""Each summariser behind the same call: from a text and a budget in words to sentences."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from statistics import mean
from typing import Any

from rouge_score.tokenizers import DefaultTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.utils import get_stop_words

import lexloom

_tokenizer = cache(Tokenizer)


def run_lexloom(text: str, budget: int, **options: Any) -> list[str]:
    return [found.text for found in lexloom.summarize(text, words=budget, **options).sentences]


def run_sumy(kind: Any, text: str, budget: int) -> list[str]:
    """With the stemmer and the stop words that sumy's command uses."""
    summarizer = kind(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    ranked = []

    def keep_ranking(infos: list[Any]) -> list[Any]:
        ranked.extend((info.order, str(info.sentence)) for info in infos)
        return []

    summarizer(_parsed(text), keep_ranking)
    return _fitting(ranked, budget)


def first_sentences(text: str, budget: int) -> list[str]:
    return _fitting(enumerate(map(str, _parsed(text).sentences)), budget)


def oracle(text: str, budget: int, references: list[str]) -> list[str]:
    """Add whichever sentence raises ROUGE-1 most, for as long as one does."""
    tokenize = DefaultTokenizer(use_stemmer=True).tokenize
    wanted = [Counter(tokenize(reference)) for reference in references]
    sentences = [found.text for found in lexloom.summarize(text).all_sentences]
    counts = [Counter(tokenize(sentence)) for sentence in sentences]

    def f1(words: Counter[str]) -> float:
        return mean(2 * (words & one).total() / (words.total() + one.total()) for one in wanted)

    picked, words = [], Counter()
    while fitting := [i for i, s in enumerate(sentences) if len(s.split()) <= budget]:
        best = max(fitting, key=lambda i: f1(words + counts[i]))
        if f1(words + counts[best]) <= f1(words):
            break
        picked.append(best)
        words, counts[best] = words + counts[best], Counter()
        budget -= len(sentences[best].split())
    return [sentences[i] for i in sorted(picked)]


def _parsed(text: str) -> Any:
    return PlaintextParser.from_string(text, _tokenizer("english")).document


def _fitting(ranked: Iterable[tuple[int, str]], budget: int) -> list[str]:
    """Take sentences in turn, skip those that no longer fit, and restore their order."""
    picked = []
    for position, sentence in ranked:
        if (length := len(sentence.split())) <= budget:
            picked.append((position, sentence))
            budget -= length
    return [sentence for _, sentence in sorted(picked)]
