"""From files and iterables to text, sentences and words."""
