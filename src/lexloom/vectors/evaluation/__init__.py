"""Scoring word vectors on analogies and on rated pairs of words."""
