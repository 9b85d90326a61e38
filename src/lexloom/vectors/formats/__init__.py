"""Other tools' files of word vectors."""
