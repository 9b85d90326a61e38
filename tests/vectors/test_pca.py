import numpy as np
import pytest
import reference

import lexloom


@pytest.mark.parametrize("association", ["ppmi", "shares"])
def test_the_vectors_are_those_of_a_dense_pca(sentences, association):
    options = {"window": 3, "shrink_windows": False, "association": association}
    vectors = lexloom.train(sentences, "pca", vector_size=7, **options)
    counts = np.zeros((len(vectors),) * 2)
    for centre, context, _ in reference.pairs(sentences, 3):
        counts[vectors.key_to_index[centre], vectors.key_to_index[context]] += 1
    rows = counts / counts.sum(axis=1, keepdims=True)
    if association == "ppmi":
        rows = np.log(np.maximum(rows / (counts.sum(axis=0) / counts.sum()), 1))
    u, s, _ = np.linalg.svd(rows - rows.mean(axis=0))
    expected = u[:, :7] * s[:7]
    np.testing.assert_allclose(abs(vectors.vectors), abs(expected), atol=1e-3 * expected.max())
    assert (vectors.output_vectors, vectors.history) == (None, [])
