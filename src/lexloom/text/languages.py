"""Which language a text is in, and what its words stand for in that language."""

from functools import cache

import regex
from Stemmer import Stemmer

from lexloom.errors import InputError
from lexloom.text.english import FUNCTION_WORDS
from lexloom.text.words import split_words

# A stem, and whether it has content: the stem of "willing" is not the function word "will".
Term = tuple[str, bool]

# fmt: off
_SNOWBALL = {
    "arabic": "ar", "armenian": "hy", "basque": "eu", "catalan": "ca", "czech": "cs",
    "danish": "da", "dutch": "nl", "english": "en", "esperanto": "eo", "estonian": "et",
    "finnish": "fi", "french": "fr", "german": "de", "greek": "el", "hindi": "hi",
    "hungarian": "hu", "indonesian": "id", "irish": "ga", "italian": "it", "lithuanian": "lt",
    "nepali": "ne", "norwegian": "no", "persian": "fa", "polish": "pl", "portuguese": "pt",
    "romanian": "ro", "russian": "ru", "serbian": "sr", "sesotho": "st", "spanish": "es",
    "swedish": "sv", "tamil": "ta", "turkish": "tr", "yiddish": "yi",
}
# fmt: on
_NAMES = _SNOWBALL | {"chinese": "zh", "japanese": "ja", "korean": "ko"}
_SAMPLE, _SAMPLE_PARTS = 2000, 4
# Of the words of three letters and more. English prose has 0.4, and other languages under 0.05.
_ENGLISH_SHARE = 0.15
_ELIDING, _ELISION = {"ca", "fr", "it"}, regex.compile(r"^\p{L}{1,6}'(?=\p{L}{2})")
# Numbers, lone letters, and the particles and endings that ICU cuts from Japanese words.
_NO_CONTENT = regex.compile(r"\P{L}*|[^\p{Han}\p{Hangul}]\p{M}*|\p{Hiragana}{1,4}")
# The published Chinese list has only the simplified forms of these.
_TRADITIONAL = """
為 於 與 這 個 們 對 從 來 會 說 還 並 該 則 將 當 後 時 無 過 著 讓 給 卻 嗎 沒 沒有 因為 由於 對於
關於 這個 這些 這樣 這種 這裡 那個 我們 你們 他們 她們 它們 一個 什麼 雖然 並且 已經 作為 為了 然後
"""


class Language:
    """The function words and the stemmer of a language. Not for use by two threads at once."""

    def __init__(self, code: str) -> None:
        self._elides = code in _ELIDING
        self._function_words = _function_words(code)
        self._stem = Stemmer(code, 0).stemWord if code in _SNOWBALL.values() else str

    def analyse(self, word: str) -> tuple[str, Term]:
        """The word without any elided article, and its term."""
        if self._elides and word not in self._function_words:
            word = _ELISION.sub("", word)
        plain = len(word) > 1 and word.isascii() and word.isalpha()
        if word in self._function_words or (not plain and _NO_CONTENT.fullmatch(word)):
            return word, (word, False)
        return word, (self._stem(word), True)


def language_code(name: str) -> str:
    """The ISO 639-1 code for such a code, a tag such as "pt-BR", or a name in English."""
    key = regex.split("[-_]", str(name).lower())[0]
    if (code := _NAMES.get(key, key)) in _NAMES.values() or code in _known():
        return code
    raise InputError(f"The language {name!r:.40} is unknown; use one of {' '.join(_known())}.")


def detect_language(text: str) -> str:
    """The likeliest of the known languages, judged from a few places in the text."""
    if len(text) > _SAMPLE:
        starts = range(0, len(text), len(text) // _SAMPLE_PARTS)
        text = " ".join(text[start : start + _SAMPLE // _SAMPLE_PARTS] for start in starts)
    words = split_words(text)
    # Loading the detector takes longer than all the rest of a short summary.
    in_english = [word in FUNCTION_WORDS for word in words if len(word) > 2 or not word.isascii()]
    if sum(in_english) >= _ENGLISH_SHARE * len(in_english):
        return "en"
    import py3langid

    return next(str(code) for code, _ in py3langid.rank(" ".join(words)) if code in _known())


@cache
def _known() -> list[str]:
    import stopwordsiso

    return sorted({*_NAMES.values(), *stopwordsiso.langs()})


@cache
def _function_words(code: str) -> frozenset[str]:
    if code == "en":
        return FUNCTION_WORDS
    import stopwordsiso

    extra = _TRADITIONAL.split() if code == "zh" else []
    return frozenset([*stopwordsiso.stopwords(code), *extra])
