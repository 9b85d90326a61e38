"""Word vectors: training, querying and storing them."""
