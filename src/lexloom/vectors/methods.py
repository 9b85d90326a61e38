"""The seven methods: which options each honours, with what defaults, and where its code is."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any, NamedTuple, cast, get_args

from lexloom.cores import usable_cores
from lexloom.devices import check_device
from lexloom.errors import InputError, MissingExtraError
from lexloom.extras import require_extra
from lexloom.rules import checked, one_of
from lexloom.vectors.options import RULES, Method, Options

# The most workers that the benchmarks show to keep the quality of one.
_MOST_DEFAULT_WORKERS = 8
_WIDEST_HIDDEN_WINDOW = 100


class Recipe(NamedTuple):
    module: str
    """Under `lexloom.vectors`."""
    defaults: dict[str, Any]
    """Of every option that the method honours. None may mean that the corpus decides."""
    epochs: tuple[float, float, int] = (0, 0, 0)
    """By default: so many for a million tokens, falling with this power, to at least so many."""
    has_output_table: bool = True
    least_sample: float = 1e-4
    """The default for a large vocabulary."""

    @property
    def needs_torch(self) -> bool:
        return self.module.startswith("neural.")

    @property
    def in_rounds(self) -> bool:
        return self.module.startswith("rounds.")

    def honours(self, name: str, value: object) -> bool:
        """Whether the method has the option, and is not bound to another value of it."""
        free = {"table": self.has_output_table, "device": self.module != "pca"}.get(name, True)
        return name in self.defaults and (free or value == self.defaults[name])


_READING = dict.fromkeys(["max_final_vocab", "encoding", "column"]) | {
    "min_count": 5,
    "tokenizer": "words",
    "punctuation": False,
    "phrases": False,
    "phrase_threshold": 0.5,
}
_ALL = _READING | {
    "vector_size": 100,
    "window": 5,
    "shrink_windows": True,
    "sample": None,
    "table": "input",
    "center": True,
    "seed": 1,
    "workers": None,
    "device": "cpu",
}
_TRAINED = _ALL | {"epochs": None, "held_out": 0.0, "patience": None}
_NOISE = _TRAINED | {"negative": 5, "ns_exponent": 0.75}
_ROUNDS = _NOISE | {"alpha": 0.05, "min_n": 0, "max_n": 0}
_SOFTMAX = _TRAINED | {"word_weights": None, "documents": None, "sample": 0.0}
_BATCHED = {"batch_size": None, "scale_grad_by_freq": False}
_IN_ORDER = {"window": 2, "shrink_windows": False, "hidden_size": 100}

RECIPES: dict[Method, Recipe] = {
    "skipgram": Recipe("rounds.learning", _ROUNDS, (15.3, 0.15, 3)),
    "cbow": Recipe("rounds.learning", _ROUNDS | {"window": 8, "table": "mean"}, (22.9, 0.15, 3)),
    "skipgram-softmax": Recipe("neural.skipgram_softmax", _SOFTMAX | {"alpha": 0.1}, (8, 0, 8)),
    "skipgram-bilinear": Recipe(
        "neural.bilinear", _NOISE | _BATCHED | {"alpha": 0.01}, (4.3, 0.1, 2), False, 1e-3
    ),
    "cbow-softmax": Recipe(
        "neural.cbow_softmax", _SOFTMAX | _BATCHED | {"alpha": 0.02, "table": "mean"}, (2.2, 0.1, 1)
    ),
    "cbow-hidden": Recipe(
        "neural.cbow_softmax",
        _SOFTMAX | _BATCHED | _IN_ORDER | {"alpha": 0.01},
        (2.2, 0.1, 1),
        False,
    ),
    "pca": Recipe("pca", _ALL | {"sample": 0.0, "association": "ppmi"}, has_output_table=False),
}


def with_defaults(method: Method, given: Mapping[str, object]) -> Options:
    """Check the given options and add the defaults that do not depend on the corpus."""
    one_of(*get_args(Method)).check("method", method)
    chosen, recipe = checked(given, RULES), RECIPES[method]
    for name in sorted(chosen.keys() - recipe.defaults.keys()):
        others = ", ".join(other for other in RECIPES if name in RECIPES[other].defaults)
        raise InputError(f"The method {method!r} has no option {name!r}; it is for {others}.")
    implied: dict[str, Any] = {"workers": min(usable_cores(), _MOST_DEFAULT_WORKERS)}
    implied |= {"shrink_windows": False} if chosen.get("window") == "sentence" else {}
    implied |= {"phrases": True} if "phrase_threshold" in chosen else {}
    if longest := chosen.get("max_n", chosen.get("min_n") and max(chosen["min_n"], 6)):
        implied |= {"min_n": min(3, longest), "max_n": longest, "table": "input"}
    options: dict[str, Any] = recipe.defaults | implied | chosen
    _check_together(method, options)
    if recipe.needs_torch:
        require_extra("torch", f"The method {method!r}")
    check_device(options["device"])
    if recipe.in_rounds and options["device"] != "cpu" and not find_spec("triton"):
        raise MissingExtraError(f"On a GPU, {method} needs Triton: pip install triton")
    return cast(Options, options)


def fit_to_corpus(method: Method, options: Options, tokens: int, words: int) -> Options:
    """Add the defaults that depend on the corpus. docs/benchmarks.md has the evidence."""
    epochs, power, fewest = RECIPES[method].epochs
    defaults = {
        "epochs": max(round(epochs * (1e6 / tokens) ** power), fewest),
        # With few words, all are frequent, and thinning them at a fixed share would leave nothing.
        "sample": min(max(2 / words, RECIPES[method].least_sample), 0.5),
        # Adam visits every row at each step, so a large vocabulary needs large batches.
        "batch_size": min(max(tokens // 200, 32), max(1024, words // 8)),
    }
    return cast(
        Options, {name: defaults.get(name) if x is None else x for name, x in options.items()}
    )


def _check_together(method: Method, options: dict[str, Any]) -> None:
    recipe, window = RECIPES[method], options["window"]
    too_wide = window == "sentence" or window > _WIDEST_HIDDEN_WINDOW
    faults = {
        f"The method {method!r} has no output table, so the option 'table' must be 'input'.": (
            not recipe.honours("table", options["table"])
        ),
        f"The method {method!r} runs only on the CPU; leave out the option 'device'.": (
            not recipe.honours("device", options["device"])
        ),
        f"The method {method!r} needs a 'window' of at most {_WIDEST_HIDDEN_WINDOW} words.": (
            "hidden_size" in options and too_wide
        ),
        "Whole-sentence windows cannot shrink; leave out the option 'shrink_windows'.": (
            window == "sentence" and options["shrink_windows"]
        ),
        "The option 'min_n' must be from 1 to 'max_n'.": (
            options.get("max_n") and not 1 <= options["min_n"] <= options["max_n"]
        ),
        "N-grams are parts of input vectors, so the option 'table' must be 'input'.": (
            options.get("max_n") and options["table"] != "input"
        ),
        "The option 'patience' needs the option 'held_out', such as 0.05.": (
            options.get("patience") and not options["held_out"]
        ),
        "The option 'documents' has no effect unless 'word_weights' is 'idf'.": (
            options.get("documents") and options["word_weights"] != "idf"
        ),
        "The option 'punctuation' needs the tokenizer 'words'; others leave tokens as they are.": (
            options["punctuation"] and options["tokenizer"] != "words"
        ),
    }
    for message in filter(faults.get, faults):
        raise InputError(message)
