import json

import pytest
import yaml

from wayword_core.world import load_world


@pytest.fixture(scope="session")
def world_with(tmp_path_factory):
    """Makes an open floor with these places, each a name or a (name, alias...) tuple."""

    def make(*places):
        entries = {}
        for index, entry in enumerate(places):
            name, *aliases = (entry,) if isinstance(entry, str) else entry
            centre = [1 + index % 40, 2 + index // 40]
            entries[name] = {"circle": [*centre, 0.4], "aliases": aliases}
        path = tmp_path_factory.mktemp("world") / "world.yaml"
        content = {"bounds": [0, 0, 42, 30], "start": [1, 1, 0], "places": entries}
        path.write_text(yaml.safe_dump(content), encoding="utf-8")
        return load_world(path)

    return make


@pytest.fixture(scope="session")
def write_jsonl():
    def write(path, pairs):
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = [json.dumps({"text": text, "formula": formula}) + "\n" for text, formula in pairs]
        path.write_text("".join(rows), encoding="utf-8")
        return path

    return write
