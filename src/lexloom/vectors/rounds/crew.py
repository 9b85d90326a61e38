"""What trains the rounds."""

from typing import NamedTuple, Protocol

from lexloom.corpus.corpus import Corpus
from lexloom.vectors.options import Method, Options
from lexloom.vectors.rounds.sampler import Tables, Work
from lexloom.vectors.rounds.schedule import Round, Schedule


class Job(NamedTuple):
    corpus: Corpus
    method: Method
    options: Options
    schedule: Schedule
    tables: Tables


class Crew(Protocol):
    """It may work on copies of the job's tables."""

    def train(self, round_: Round, following: Round | None) -> list[Work]:
        """Train a round, and merge the workers' changes. It may prepare the following one."""

    def pull(self) -> None:
        """Bring the job's tables up to date."""

    def push(self) -> None:
        """Take over the job's tables as they are now."""
