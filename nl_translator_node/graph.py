"""Runs the exported tagger with ONNX Runtime."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from nl_translator_node.model_folder import GRAPH, Manifest, read_weights
from nl_translator_node.vocabulary import Encoded, Vocabulary
from wayword_core.errors import InputError

Network = Callable[[Encoded], NDArray[np.float32]]  # a row of label probabilities per token


def load_graph(folder: Path, manifest: Manifest) -> Network:
    """The graph holds no weights: it is handed those of the safetensors file."""
    weights = read_weights(folder)
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    try:
        options.add_external_initializers(list(weights), values)
        session = onnxruntime.InferenceSession(
            (folder / GRAPH).read_bytes(), options, providers=["CPUExecutionProvider"]
        )

        def network(encoded: Encoded) -> NDArray[np.float32]:
            inputs = {"features": encoded.features[:, None], "words": encoded.words[:, None]}
            probabilities: NDArray[np.float32] = session.run(None, inputs)[0][:, 0]
            return probabilities

        trial = network(Vocabulary(manifest.words).encode(manifest.words[-1:] * 2, [False] * 2))
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise InputError(f"can't load {folder / GRAPH} with its weights: {error}") from error
    if trial.shape[1] != len(manifest.labels) or not np.isfinite(trial).all():
        raise InputError(f"the files in {folder} don't belong to one model")
    return network
