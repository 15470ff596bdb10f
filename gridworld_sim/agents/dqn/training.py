"""Trains an agent into a folder, from the start or from the folder's checkpoint."""

import copy
import time
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import save

from gridworld_sim.agents.dqn.checkpoint import Run, read_checkpoint, write_checkpoint
from gridworld_sim.agents.dqn.curves import draw_curves
from gridworld_sim.agents.dqn.encoding import resolved
from gridworld_sim.agents.dqn.folder import (
    CHECKPOINT,
    CURVES,
    MANIFEST,
    WEIGHTS,
    Manifest,
    read_manifest,
    write_atomically,
    write_manifest,
)
from gridworld_sim.agents.dqn.learner import Learner
from gridworld_sim.agents.dqn.settings import Precision, Settings
from wayword_core.errors import InputError

Watcher = Callable[[Manifest], None]


def train(
    folder: Path, settings: Settings, resume: bool = False, watch: Watcher | None = None
) -> Manifest:
    """Calls `watch` after each greedy test. Raises InputError.

    A resumed run keeps its own settings; those set explicitly in `settings` must agree with them.
    """
    torch.set_num_threads(1)  # the products are too small to gain from more
    if not resume:
        if (folder / MANIFEST).exists():
            raise InputError(f"{folder} already holds a run: resume it, or choose another folder")
        return _finish(folder, _begin(folder, settings), watch)
    manifest = read_manifest(folder)
    for name in sorted(settings.model_fields_set):
        given, own = (each.model_dump(mode="json")[name] for each in (settings, manifest.settings))
        if given not in (own, Precision.AUTO):
            raise InputError(f"the run in {folder} has {name} {own}, not {given}")
    if manifest.is_finished:
        return manifest
    if not manifest.curves:  # it ended before its first checkpoint
        return _finish(folder, _begin(folder, manifest.settings), watch)
    return _finish(folder, read_checkpoint(folder / CHECKPOINT), watch)


def _begin(folder: Path, settings: Settings) -> Run:
    """Writes the folder at once, so that a bad one fails before training and not after."""
    settings = settings.model_copy(update={"precision": resolved(settings.precision)})
    learner = Learner(settings)
    manifest = Manifest(settings=settings, words=learner.vocabulary.words)
    write_manifest(folder, manifest)
    return Run(learner, manifest, {})


def _finish(folder: Path, run: Run, watch: Watcher | None) -> Manifest:
    manifest = run.manifest
    while not manifest.is_finished:
        began = time.process_time()
        manifest.curves.append(run.learner.advance())
        manifest.cpu_seconds += time.process_time() - began
        if manifest.best is manifest.curves[-1]:
            run.best_weights = copy.deepcopy(run.learner.network.state_dict())
        if manifest.is_finished or len(manifest.curves) % manifest.settings.checkpoint_every == 0:
            _save(folder, run)
        if watch:
            watch(manifest)
    return manifest


def _save(folder: Path, run: Run) -> None:
    if not run.manifest.is_finished:
        write_checkpoint(folder / CHECKPOINT, run)
    write_atomically(folder / CURVES, draw_curves(run.manifest))
    write_atomically(folder / WEIGHTS, save(run.best_weights))
    write_manifest(folder, run.manifest)
    if run.manifest.is_finished:
        (folder / CHECKPOINT).unlink(missing_ok=True)
