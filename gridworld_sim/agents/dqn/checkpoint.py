"""A run in progress, as one file from which it continues exactly as it would have."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save
from torch import Tensor

from gridworld_sim.agents.dqn.folder import Manifest, parse_manifest, read_tensors, write_atomically
from gridworld_sim.agents.dqn.learner import Learner
from wayword_core.errors import InputError


@dataclass
class Run:
    learner: Learner
    manifest: Manifest
    best_weights: dict[str, Tensor]


def write_checkpoint(path: Path, run: Run) -> None:
    learner = run.learner
    groups = {
        "json": {
            "manifest": _as_tensor(run.manifest.model_dump_json()),
            "generator": _as_tensor(json.dumps(learner.generator.bit_generator.state)),
        },
        "network": learner.network.state_dict(),
        "best": run.best_weights,
        "memory": {name: torch.from_numpy(part) for name, part in learner.memory.state().items()},
        **{f"adam{n}": state for n, state in learner.optimiser.state_dict()["state"].items()},
    }
    tensors = {f"{group}/{name}": t for group in groups for name, t in groups[group].items()}
    write_atomically(path, save(tensors))


def read_checkpoint(path: Path) -> Run:
    groups: dict[str, dict[str, Tensor]] = {}
    for key, tensor in read_tensors(path).items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = tensor
    try:
        manifest = parse_manifest(groups["json"]["manifest"].numpy().tobytes(), path)
        learner = Learner(manifest.settings)
        learner.iteration = manifest.iteration
        generator = json.loads(groups["json"]["generator"].numpy().tobytes())
        learner.generator.bit_generator.state = generator
        learner.network.load_state_dict(groups["network"])
        learner.memory.restore({name: part.numpy() for name, part in groups["memory"].items()})
        adam = learner.optimiser.state_dict()
        adam["state"] = {n: groups[f"adam{n}"] for n in adam["param_groups"][0]["params"]}
        learner.optimiser.load_state_dict(adam)
        return Run(learner, manifest, groups["best"])
    except (KeyError, ValueError, RuntimeError) as error:
        raise InputError(f"{path} is not a whole checkpoint: {error}") from error


def _as_tensor(text: str) -> Tensor:
    return torch.frombuffer(bytearray(text.encode()), dtype=torch.uint8)
