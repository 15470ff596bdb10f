"""Saves an ensemble as its weights, plus a graph that refers to them by name."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from safetensors.torch import save_file

from nl_translator_node.model_folder import GRAPH, WEIGHTS
from nl_translator_node.networks.tagger import Ensemble
from nl_translator_node.vocabulary import dictionary

_OPSET = 17


def export(ensemble: Ensemble, out: Path) -> None:
    example = (
        torch.zeros(3, 1, dictionary().vectors.shape[1] + 1),
        torch.zeros(3, 1, dtype=torch.int64),
    )
    exported = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about batches, which inference never uses
        # The default exporter fixes a Bi-GRU's length, and folding would rename the weights.
        torch.onnx.export(
            ensemble,
            example,
            exported,  # type: ignore[arg-type]
            input_names=["features", "words"],
            dynamic_axes={"features": [0], "words": [0]},
            do_constant_folding=False,
            opset_version=_OPSET,
            dynamo=False,
        )
    model = onnx.load_from_string(exported.getvalue())
    weights = ensemble.state_dict()
    for tensor in model.graph.initializer:
        onnx.external_data_helper.set_external_data(tensor, location=WEIGHTS)
        tensor.ClearField("raw_data")
    used = {tensor.name: weights[tensor.name].half() for tensor in model.graph.initializer}
    save_file(used, out / WEIGHTS)
    (out / GRAPH).write_bytes(model.SerializeToString())
