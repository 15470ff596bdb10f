"""Opens a model folder of any kind."""

from pathlib import Path

from nl_translator_node.model_folder import Kind, read_manifest
from nl_translator_node.reading import Model


def load_model(folder: Path) -> Model:
    """Raises InputError. Only the published kinds need PyTorch."""
    manifest = read_manifest(folder)
    if manifest.kind is Kind.WAYWORD:
        from nl_translator_node.graph import load_graph
        from nl_translator_node.tagging_models import tagging_model

        return tagging_model(manifest, load_graph(folder, manifest))
    from nl_translator_node.published_model import PublishedModel

    return PublishedModel.load(folder, manifest)
