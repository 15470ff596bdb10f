"""Wayword without ROS: `from wayword_app import Wayword`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wayword_app.api import Wayword
    from wayword_app.report import Report

__all__ = ["Report", "Wayword"]


def __getattr__(name: str) -> object:
    # Imported on demand, so that `wayword --help` is instant.
    if name in __all__:
        return getattr(import_module("wayword_app.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
