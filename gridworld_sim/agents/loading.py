"""An agent from its name on a command line or in a parameter."""

from importlib.util import find_spec
from pathlib import Path

from gridworld_sim.agents.contract import Agent
from wayword_core.errors import InputError

LOGIC = "logic"


def load_agent(name: str, model_dir: Path | None = None) -> Agent:
    """`name` is "logic" or a trained DQN's folder. Raises InputError.

    Each kind is imported only when asked for: one needs numba, the other torch.
    """
    if name == LOGIC:
        from gridworld_sim.agents.logic import LogicAgent

        return LogicAgent(model_dir)
    if not Path(name).is_dir():
        raise InputError(f'the agent is "{LOGIC}" or a trained DQN\'s folder, and not "{name}"')
    if model_dir:
        raise InputError("a DQN has no translator, so it takes no model")
    require_torch()
    from gridworld_sim.agents.dqn.agent import DqnAgent

    return DqnAgent(Path(name))


def require_torch() -> None:
    if not find_spec("torch"):
        raise InputError("the DQN needs PyTorch: install Wayword with its `train` extra")
