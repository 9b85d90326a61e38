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

    def __str__(self) -> str:
        lines = [f"Read {self.tokens:,} tokens of {self.words:,} words."]
        kept_tokens, kept_words = self.tokens, self.words
        for tokens, words, reason in (
            (self.rare_tokens, self.rare_words, "rarer than min_count"),
            (self.surplus_tokens, self.surplus_words, "beyond max_final_vocab"),
        ):
            if words:
                share = tokens / self.tokens
                lines.append(f"Dropped {tokens:,} tokens ({share:.1%}) of {words:,} words {reason}.")
                kept_tokens, kept_words = kept_tokens - tokens, kept_words - words
        return "\n".join([*lines, f"Kept {kept_tokens:,} tokens of {kept_words:,} words, in {self.sentences:,} sentences."])
