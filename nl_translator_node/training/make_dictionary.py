"""Rebuilds the pretrained word vectors: `python -m nl_translator_node.training.make_dictionary`.

They are the input embeddings of all-MiniLM-L6-v2 (Apache-2.0), reduced to their principal axes.
"""

import json
import re
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file

from nl_translator_node.vocabulary import (
    DICTIONARY_VECTORS,
    DICTIONARY_WORDS,
    UNSEEN,
    VECTOR_SCALE,
)

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
SIZE = 128


def main() -> None:
    tokenizer = Path(hf_hub_download(SOURCE, "tokenizer.json")).read_text(encoding="utf-8")
    pieces = json.loads(tokenizer)["model"]["vocab"]
    words = [piece for piece in pieces if re.fullmatch("[a-z]+", piece)]
    weights = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    vectors = weights["embeddings.word_embeddings.weight"][[pieces[word] for word in words]]
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :SIZE]
    reduced = vectors @ axes
    reduced /= np.sqrt((reduced**2).mean(axis=1, keepdims=True))
    table = np.vstack([np.zeros(SIZE), reduced * VECTOR_SCALE]).round().clip(-127, 127)
    save_file({"vectors": table.astype(np.int8)}, DICTIONARY_VECTORS, {"source": SOURCE})
    DICTIONARY_WORDS.write_text("\n".join([UNSEEN, *words]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
