"""Updates per second of the DQN, against the same network run on every sample's own inputs.

    ./run exec python benchmarks/gridworld/speed.py

An update is a forward pass, a backward pass and a step of Adam, on 512 replayed transitions. The
variants take turns on one thread, from equal weights, and are timed by CPU time.
"""

import copy
import time
from collections.abc import Callable
from statistics import median

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridworld_sim.agents.dqn.encoding import Encoding
from gridworld_sim.agents.dqn.learner import Learner
from gridworld_sim.agents.dqn.network import QNetwork
from gridworld_sim.agents.dqn.patches import Patches
from gridworld_sim.agents.dqn.settings import Fusion, Settings
from gridworld_sim.language import Subset, training_split
from gridworld_sim.layout import PAPER_LAYOUT, Ints

ROUNDS = 7
Forward = Callable[[QNetwork, Ints], Tensor]


def variants(learner: Learner) -> dict[str, Forward]:
    sentences, _ = training_split(learner.settings.subset, learner.settings.held_out)
    tokens = learner.vocabulary.tokens([sentence.text for sentence in sentences])
    frames = PAPER_LAYOUT.all_frames()
    patches = Patches(frames, learner.network.convolutions)

    def naive(network: QNetwork, states: Ints) -> Tensor:
        return network.forward(torch.from_numpy(frames[states[:, 1:]]), tokens[states[:, 0]])

    def once(dtype: torch.dtype) -> Forward:
        return lambda network, states: Encoding(network, patches, tokens, dtype).values(states)

    return {"naive": naive, "float32": once(torch.float32), "bfloat16": once(torch.bfloat16)}


def compare(fusion: Fusion) -> None:
    learner = Learner(Settings(subset=Subset.BUT_FIRST, fusion=fusion))
    learner.advance()  # for real transitions, and Q-values of a realistic size
    forwards = variants(learner)
    seconds: dict[str, list[float]] = {name: [] for name in forwards}
    errors = dict.fromkeys(forwards, 0.0)
    networks = {name: copy.deepcopy(learner.network) for name in forwards}
    adams = {name: torch.optim.Adam(networks[name].parameters(), fused=True) for name in forwards}
    for _ in range(ROUNDS):
        slots = learner.memory.sample(learner.settings.batch_size, learner.generator)
        batch = learner.memory.transitions[slots]
        states, targets = batch["state"].astype(np.int64), torch.tensor(batch["target"].copy())
        actions = torch.from_numpy(batch["action"].astype(np.int64))[:, None]
        outputs = {}
        for name, forward in forwards.items():
            networks[name].load_state_dict(learner.network.state_dict())
            began = time.process_time()
            outputs[name] = forward(networks[name], states)
            adams[name].zero_grad()
            functional.mse_loss(outputs[name].gather(1, actions)[:, 0], targets).backward()
            adams[name].step()
            seconds[name].append(time.process_time() - began)
            errors[name] = max(errors[name], (outputs[name] - outputs["naive"]).abs().max().item())
    for name, times in seconds.items():
        rate, gain = 1 / median(times), median(seconds["naive"]) / median(times)
        print(f"| {fusion.value} | {name} | {rate:.1f} | {gain:.1f}x | {errors[name]:.1e} |")


if __name__ == "__main__":
    torch.set_num_threads(1)
    print(
        "| Fusion | Variant | Updates/s | Gain | Largest difference in Q |\n|---|---|---|---|---|"
    )
    for each in Fusion:
        compare(each)
