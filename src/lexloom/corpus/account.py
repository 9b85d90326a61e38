"""What became of the tokens that were read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Account:
    """Counts of tokens (occurrences) and words (distinct tokens), kept and dropped."""

    tokens: int
    words: int
    rare_tokens: int
    """Dropped, since their words occur fewer than `min_count` times."""
    rare_words: int
    surplus_tokens: int
    """Dropped, since their words do not fit in `max_final_vocab`."""
    surplus_words: int
    sentences: int
    """Those with a token left."""
    documents: int = 0
    """Counted only where they matter."""
    document_unit: str = ""

    @property
    def kept_tokens(self) -> int:
        return self.tokens - self.rare_tokens - self.surplus_tokens

    def __str__(self) -> str:
        dropped = [
            f"Dropped {tokens:,} tokens ({tokens / self.tokens:.1%}) of {words:,} words {reason}."
            for tokens, words, reason in (
                (self.rare_tokens, self.rare_words, "rarer than min_count"),
                (self.surplus_tokens, self.surplus_words, "beyond max_final_vocab"),
            )
            if words
        ]
        kept_words = self.words - self.rare_words - self.surplus_words
        return "\n".join(
            [
                f"Read {self.tokens:,} tokens of {self.words:,} distinct words.",
                *[f"Took {self.documents:,} {self.document_unit} as documents."]
                * (self.documents > 0),
                *dropped,
                f"Kept {self.kept_tokens:,} tokens of {kept_words:,} words "
                f"in {self.sentences:,} sentences.",
            ]
        )
