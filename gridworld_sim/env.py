"""The Gymnasium environment."""

import string
from collections.abc import Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.wrappers import FrameStackObservation

from gridworld_sim import ENV_ID, render
from gridworld_sim.board import SUCCESS_BONUS, Action, Board
from gridworld_sim.language import (
    MAX_LENGTH,
    TRAIN_SUBGOALS,
    Instruction,
    Subset,
    check_subgoals,
    random_instruction,
)
from gridworld_sim.layout import PAPER_LAYOUT, PLANES, STACKED_FRAMES, Layout, check_size
from gridworld_sim.sentence_space import SentenceSpace
from wayword_core.errors import InputError

Observation = dict[str, Any]
Info = dict[str, Any]

_STEPS_PER_SUBGOAL = 2  # times the grid's side: the authors' 20
_CHARACTERS = string.ascii_letters + " ,."


class MultiGoalEnv(gymnasium.Env[Observation, np.int64]):
    """Visit coloured objects in the order that a sentence gives.

    ## Mission
    "Go to the red, go to the blue but first go to the green". Each reset draws a sentence of
    `subset` with one of the numbers of `subgoals`, unless the environment has a fixed
    `instruction` or `options={"instruction": text}` gives one.

    ## Actions
    0 up (y + 1), 1 down, 2 left (x - 1), 3 right. A move off the grid leaves the agent in place.

    ## Observation
    `instruction` is the sentence. `grid` is float32 [plane, x, y], with one-hot planes for red,
    blue, green and the agent. Nothing shows which sub-goals are done.

    ## Rewards
    `shaped`: the steps gained towards the current sub-goal, round the other objects; 10 more for
    the last visit; 0 for a wrong visit. `sparse`: only the 10.

    ## Termination
    Ending a step on an object visits it. The last visit, or any wrong one, terminates. The episode
    is truncated after 2 x side steps for each sub-goal. `info` has `is_success`, `subgoals_done`
    and `fewest_steps`.

    ## Registered ids
    `wayword/MultiGoal-v0` has the paper's layout. `wayword/MultiGoalRandom-v0` draws one of side
    `size` at each reset. `layout` may also be a Layout.
    """

    metadata = {"render_modes": ["rgb_array", "ansi"], "render_fps": 5}  # noqa: RUF012

    def __init__(
        self,
        layout: Layout | Literal["paper", "random"] = "paper",
        size: int | None = None,
        subset: Subset | str = Subset.COMMA,
        subgoals: int | Sequence[int] = TRAIN_SUBGOALS,
        instruction: str | None = None,
        reward: Literal["shaped", "sparse"] = "shaped",
        render_mode: str | None = None,
    ) -> None:
        _check_choice("subset", subset, [each.value for each in Subset])
        _check_choice("reward", reward, ["shaped", "sparse"])
        _check_choice("render_mode", render_mode, [None, *self.metadata["render_modes"]])
        if not isinstance(layout, Layout):
            _check_choice("layout", layout, ["paper", "random"])
        self._subgoals = np.ravel(subgoals).tolist()
        for count in self._subgoals or [0]:
            check_subgoals(count)
        fixed = layout if isinstance(layout, Layout) else PAPER_LAYOUT
        self._size = fixed.size if size is None else size
        check_size(self._size)
        self._is_random = layout == "random"
        if self._size != fixed.size and not self._is_random:
            raise InputError(f"that layout's side is {fixed.size}; a random one can have {size}")
        self.board = Board(fixed)
        self._subset = Subset(subset)
        self._fixed = None if instruction is None else Instruction.from_text(instruction)
        self._is_shaped = reward == "shaped"
        self._is_running = False
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(Action))
        self.observation_space = spaces.Dict(
            grid=spaces.Box(0, 1, (PLANES, self._size, self._size), np.float32),
            instruction=SentenceSpace(MAX_LENGTH, charset=_CHARACTERS),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Raises Refused for an instruction outside the language."""
        super().reset(seed=seed)
        self._is_running = False
        if self._is_random:  # first, so that a seed gives one layout whatever the instruction
            self.board = Board.random(self._size, self.np_random)
        if options and "instruction" in options:
            self.instruction = Instruction.from_text(options["instruction"])
        else:
            count = int(self.np_random.choice(self._subgoals))
            self.instruction = self._fixed or random_instruction(
                self._subset, count, self.np_random
            )
        self._cell, self._done, self._is_running = self.board.start, 0, True
        self._steps_left = _STEPS_PER_SUBGOAL * self._size * len(self.instruction.order)
        self._fewest_steps = self.board.fewest_steps(self.instruction.order)
        return self._observation(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no episode is running: call reset")
        if not self.action_space.contains(action):
            raise gymnasium.error.InvalidAction(f"{action!r} is not in {self.action_space}")
        order = self.instruction.order
        is_last = self._done + 1 == len(order)
        step = self.board.step(self._cell, int(action), order[self._done], is_last)
        self._cell = int(step.cell)
        self._done += int(step.reached)
        self._steps_left -= 1
        terminated = bool(step.succeeded or step.failed)
        truncated = not terminated and self._steps_left == 0
        self._is_running = not (terminated or truncated)
        reward = step.reward if self._is_shaped else SUCCESS_BONUS * step.succeeded
        return self._observation(), float(reward), terminated, truncated, self._info()

    def render(self) -> Any:  # noqa: ANN401 (Gymnasium's own type for it is an unbound variable)
        if self.render_mode is None:
            return None
        layout = self.board.layout
        if self.render_mode == "rgb_array":
            return render.as_pixels(layout, layout.cell(self._cell))
        return f"{render.as_text(layout, layout.cell(self._cell))}{self.instruction.text}\n"

    def _observation(self) -> Observation:
        layout = self.board.layout
        return {
            "grid": layout.planes(layout.cell(self._cell)),
            "instruction": self.instruction.text,
        }

    def _info(self) -> Info:
        return {
            "is_success": self._done == len(self.instruction.order),
            "subgoals_done": self._done,
            "fewest_steps": self._fewest_steps,
        }


def make_stacked(**arguments: Any) -> gymnasium.Env[Observation, np.int64]:  # noqa: ANN401
    """The environment as agents see it: each part of the observation holds the latest four."""
    return FrameStackObservation(gymnasium.make(ENV_ID, **arguments), STACKED_FRAMES)


def _check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")
