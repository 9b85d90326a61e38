"""The topics of a collection: NMF, started from clusters of word vectors."""
