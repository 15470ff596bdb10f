import math

import numpy as np
import pytest
from PIL import Image

from wayword_core.errors import InputError
from wayword_core.world import load_map

GREYS = np.array([[0, 205], [254, 128]], dtype=np.uint8)
CELLS = [[0, -1], [100, -1]]  # the image's top row is the largest y


@pytest.fixture
def load(tmp_path):
    def saved(image, name="m.png", **keys):
        if isinstance(image, bytes):
            (tmp_path / name).write_bytes(image)
        else:
            image.save(tmp_path / name)
        defaults = {"resolution": 0.5, "origin": [0, 0, 0], "negate": 0, "occupied_thresh": 0.65}
        spec = {"image": name, "free_thresh": 0.196, **defaults, **keys}
        (tmp_path / "m.yaml").write_text("".join(f"{k}: {v}\n" for k, v in spec.items()))
        return load_map(tmp_path / "m.yaml")

    return saved


@pytest.mark.parametrize(
    ("image", "name"),
    [
        (Image.fromarray(GREYS), "m.pgm"),
        (Image.fromarray(GREYS), "m.bmp"),
        (Image.fromarray(GREYS).convert("RGB"), "m.png"),
        (Image.fromarray(GREYS).convert("P"), "m.png"),
        (Image.fromarray(GREYS.astype(np.uint16) * 257), "m.png"),
        (Image.fromarray(GREYS.astype(np.uint16) * 257), "m.pgm"),
        (b"P2\n# a comment\n2 2\n255\n0 205\n254 128\n", "m.pgm"),
    ],
)
def test_every_kind_of_image_reads_alike(load, image, name):
    assert load(image, name).cells.tolist() == CELLS


def test_unexplored_grey_is_never_free(load):
    assert load(Image.fromarray(GREYS), free_thresh=0.25).cells.tolist() == CELLS


def test_modes_negation_and_transparency(load):
    assert load(Image.fromarray(255 - GREYS), negate="true").cells.tolist() == CELLS
    assert load(Image.fromarray(GREYS), mode="Scale").cells.tolist() == CELLS
    raw = Image.fromarray(np.array([[100, 255], [0, 50]], dtype=np.uint8))
    assert load(raw, mode="raw").cells.tolist() == CELLS
    assert load(Image.new("LA", (1, 1), (254, 0))).cells.tolist() == [[-1]]


def test_the_origins_yaw_is_honoured(load):
    grid = load(Image.fromarray(GREYS), origin=[1, 1, math.pi / 2])
    assert grid.is_blocked([(0.75, 1.25), (1.25, 1.25), (0.25, 1.25)]).tolist() == [0, 1, 1]
    assert grid.clearance(0.75, 1.25) == pytest.approx(0.25)
    assert load(Image.fromarray(GREYS), origin="[0, 0, -nan]").origin.yaw == 0


@pytest.mark.parametrize(
    ("image", "keys", "message"),
    [
        (b"P5\n100 100\n255\nabc", {}, "image: can't read"),
        (b"not an image", {}, "image: can't read"),
        (b"", {"resolution": "0,05"}, "resolution: .*'0,05'"),
        (b"", {"mode": "fancy"}, "mode: "),
        (b"", {"free_thresh": 0.9}, "free_thresh is above"),
    ],
)
def test_faults_are_named(load, image, keys, message):
    with pytest.raises(InputError, match=rf"m\.yaml: {message}"):
        load(image, "m.pgm", **keys)


def test_public_maps_load(shared):
    for path in shared.glob("maps/*/*.yaml"):
        assert load_map(path).blocked.any(), path
