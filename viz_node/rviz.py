"""Starts rviz2 with its camera fitted to a world: `rviz CONFIG WORLD [rviz2's arguments]`."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from viz_node.layout import layout_for
from wayword_core.errors import InputError
from wayword_core.world import DEFAULT_WORLD, World, load_world

_WINDOW_TRIM = (40, 110)  # pixels of the window that borders, menus and tools take


def fit_camera(config: dict[str, Any], world: World) -> None:
    """Centres and zooms an RViz config's top-down view on the whole scene."""
    whole, window = layout_for(world.map).whole, config["Window Geometry"]
    width, height = window["Width"] - _WINDOW_TRIM[0], window["Height"] - _WINDOW_TRIM[1]
    camera = config["Visualization Manager"]["Views"]["Current"]
    camera["X"], camera["Y"] = whole.centre
    camera["Scale"] = min(width / whole.width, height / whole.height)


def main() -> None:
    config_file, world_file, *arguments = sys.argv[1:]
    config = yaml.safe_load(Path(config_file).read_bytes())
    try:
        fit_camera(config, load_world(world_file or DEFAULT_WORLD))
    except InputError as error:  # the executor judges the world; RViz is of use either way
        print(f"The camera is not fitted to the world: {error}", file=sys.stderr)
    with tempfile.TemporaryFile("w") as fitted:
        yaml.safe_dump(config, fitted)
        fitted.flush()
        os.set_inheritable(fitted.fileno(), True)
        os.execvp(
            "rviz2", ["rviz2", "-d", f"/dev/fd/{fitted.fileno()}", "-t", "Wayword", *arguments]
        )
