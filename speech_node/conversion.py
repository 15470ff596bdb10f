"""Rewrites a Whisper model from Hugging Face's layout into CTranslate2's, with 8-bit weights.

CTranslate2's own converter would need `transformers` and torch to read the same tensors.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file

from speech_node.tokens import Tokens

_Tensors = dict[str, NDArray[Any]]


def convert(source: Path, target: Path) -> None:
    """Writes into the existing folder `target`."""
    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    tensors = {
        name.removeprefix("model."): tensor.astype(np.float32)
        for name, tensor in load_file(source / "model.safetensors").items()
    }
    for name in [name for name in tensors if name.endswith("k_proj.weight")]:
        tensors[name.replace(".weight", ".bias")] = np.zeros(len(tensors[name]), np.float32)
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec.encoder.conv1, tensors, "encoder.conv1")
    _fill(spec.encoder.conv2, tensors, "encoder.conv2")
    _fill_stack(spec.encoder, tensors, "encoder")
    _fill_stack(spec.decoder, tensors, "decoder")
    embeddings = tensors["decoder.embed_tokens.weight"]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = [(0, 0)]  # alignment is run only for its token probabilities
    spec.register_vocabulary(Tokens(source).vocabulary(len(embeddings)))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _fill_stack(stack: Any, tensors: _Tensors, name: str) -> None:  # noqa: ANN401
    stack.position_encodings.encodings = tensors[f"{name}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, tensors, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        at = f"{name}.layers.{number}"
        own, cross = f"{at}.self_attn", f"{at}.encoder_attn"
        _fill_norm(layer.self_attention.layer_norm, tensors, f"{own}_layer_norm")
        _fill(layer.self_attention.linear[0], tensors, *(f"{own}.{x}_proj" for x in "qkv"))
        _fill(layer.self_attention.linear[1], tensors, f"{own}.out_proj")
        if name == "decoder":
            _fill_norm(layer.attention.layer_norm, tensors, f"{cross}_layer_norm")
            _fill(layer.attention.linear[0], tensors, f"{cross}.q_proj")
            _fill(layer.attention.linear[1], tensors, f"{cross}.k_proj", f"{cross}.v_proj")
            _fill(layer.attention.linear[2], tensors, f"{cross}.out_proj")
        _fill_norm(layer.ffn.layer_norm, tensors, f"{at}.final_layer_norm")
        _fill(layer.ffn.linear_0, tensors, f"{at}.fc1")
        _fill(layer.ffn.linear_1, tensors, f"{at}.fc2")


def _fill(layer: Any, tensors: _Tensors, *names: str) -> None:  # noqa: ANN401
    """Several names are fused into one layer."""
    layer.weight = np.concatenate([tensors[f"{name}.weight"] for name in names])
    layer.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])


def _fill_norm(norm: Any, tensors: _Tensors, name: str) -> None:  # noqa: ANN401
    norm.gamma, norm.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]
