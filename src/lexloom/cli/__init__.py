"""The command line."""

import os
import sys
import warnings
from collections.abc import Callable, Sequence

from cyclopts import App, CycloptsError, Parameter

from lexloom.cli.demo import demo
from lexloom.cli.evaluation import compare, evaluate
from lexloom.cli.summary import summarize
from lexloom.cli.topics import topics
from lexloom.cli.vectors import analogy, explore, export, similar, train
from lexloom.errors import LexloomError

app = App(
    name="lexloom",
    help="Learn word vectors, topics and summaries from your own text, offline.",
    help_format="plaintext",
    default_parameter=Parameter(negative_iterable=(), negative_none=()),
    result_action="return_value",
    exit_on_error=False,
    print_error=False,
    suppress_keyboard_interrupt=False,
)
_COMMANDS: list[Callable[..., None]] = [
    train,
    similar,
    analogy,
    evaluate,
    compare,
    export,
    explore,
    topics,
    summarize,
    demo,
]
for order, command in enumerate(_COMMANDS):
    app.command(command, sort_key=order)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return the exit status. A failure is one line on standard error."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _tell(f"Warning: {message}")
            app(arguments)
            sys.stdout.flush()
    except CycloptsError as error:
        _tell(f"Error: {error}")
        return 2
    except BrokenPipeError:
        # The reader has had enough. Python would try to flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _tell(
            f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}"
        )
    except LexloomError as error:
        _tell(f"Error: {error}")
    except MemoryError:
        _tell("Error: There is not enough memory for this input with these options.")
    except KeyboardInterrupt:
        _tell("Interrupted.")
        return 130
    else:
        return 0
    return 1


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
