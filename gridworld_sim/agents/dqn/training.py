"""Trains an agent into a folder, from the start or from the folder's checkpoint."""

import copy
import time
from collections.abc import Callable
from pathlib import Path

import torch

from gridworld_sim.agents.dqn.checkpoint import Run, read_checkpoint, write_checkpoint
from gridworld_sim.agents.dqn.curves import draw_curves
from gridworld_sim.agents.dqn.folder import (
    CHECKPOINT,
    CURVES,
    MANIFEST,
    Manifest,
    read_manifest,
    write_agent,
    write_atomically,
)
from gridworld_sim.agents.dqn.learner import Learner
from gridworld_sim.agents.dqn.settings import Settings
from wayword_core.errors import InputError

Watcher = Callable[[Manifest], None]


def train(
    folder: Path, settings: Settings, resume: bool = False, watch: Watcher | None = None
) -> Manifest:
    """Calls `watch` after each greedy test. Raises InputError.

    With `resume`, a run in the folder keeps its own settings; those that were set explicitly in
    `settings` must agree with them. Without it, a run in the folder is an error.
    """
    torch.set_num_threads(1)  # the products are too small to gain from more
    if not (folder / MANIFEST).exists():
        learner = Learner(settings)
        manifest = Manifest(settings=settings, words=learner.vocabulary.words)
        write_atomically(folder / CURVES, b"")  # fails now, and not after training
        (folder / CURVES).unlink()
        return _finish(folder, Run(learner, manifest, {}), watch)
    if not resume:
        raise InputError(f"{folder} already holds a run: resume it, or choose another folder")
    manifest = read_manifest(folder)
    for name in sorted(settings.model_fields_set):
        given, own = (each.model_dump(mode="json")[name] for each in (settings, manifest.settings))
        if given != own:
            raise InputError(f"the run in {folder} has {name} {own}, not {given}")
    if manifest.is_finished:
        return manifest
    return _finish(folder, read_checkpoint(folder / CHECKPOINT), watch)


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
    write_agent(folder, run.manifest, run.best_weights)
    if run.manifest.is_finished:
        (folder / CHECKPOINT).unlink(missing_ok=True)
