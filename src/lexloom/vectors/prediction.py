"""The probabilities that the softmax methods give. It needs no PyTorch."""

import numpy as np

from lexloom.arrays import Float32s
from lexloom.errors import InputError
from lexloom.vectors.records import Model


def word_probabilities(model: Model, context: list[int | None]) -> Float32s:
    """For a context of word indices, where None is a place beyond the sentence's end."""
    method, layers, words = model.settings.get("method"), model.layers, model.input_vectors
    if words is None or method not in ("skipgram-softmax", "cbow-softmax", "cbow-hidden"):
        raise InputError(
            "This model gives no probabilities; train with the method 'skipgram-softmax', "
            "'cbow-softmax' or 'cbow-hidden'."
        )
    known = words[[index for index in context if index is not None]]
    if not len(known):
        raise InputError("The context holds no word.")
    if (outputs := model.output_vectors) is not None:
        if method == "skipgram-softmax":
            return np.asarray(_softmax(known @ outputs.T).mean(axis=0))
        return _softmax(outputs @ known.mean(axis=0) + layers["output_bias"])
    places = 2 * model.settings["window"]
    if len(context) % 2 or len(context) > places:
        raise InputError(
            f"The context must be up to {places // 2} words before the gap and as many after it; "
            "use None beyond the sentence's end."
        )
    joined = np.zeros((places, words.shape[1]), np.float32)
    first = (places - len(context)) // 2
    joined[[first + i for i, index in enumerate(context) if index is not None]] = known
    hidden = np.maximum(layers["hidden_weight"] @ joined.ravel() + layers["hidden_bias"], 0)
    return _softmax(layers["output_weight"] @ hidden + layers["output_bias"])


def _softmax(logits: Float32s) -> Float32s:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
