"""Runs one episode for each command, at a steady pace, with an agent that lives elsewhere."""

import secrets
from dataclasses import dataclass
from typing import Any, Protocol

import gymnasium
import numpy as np

from gridworld_sim.board import Action
from gridworld_sim.env import Observation
from gridworld_sim.language import Instruction
from gridworld_sim.layout import COLOURS, Cell, Layout, Planes
from wayword_core.errors import Refused
from wayword_core.phrases import Control, control_phrase, sounds_like_objection


@dataclass
class Episode:
    """`trail` is every cell so far, the start included. `ending` is empty while it runs."""

    number: int
    instruction: Instruction
    frames: Planes
    trail: list[Cell]
    subgoals_done: int = 0
    total_reward: float = 0.0
    ending: str = ""

    @property
    def step(self) -> int:
        return len(self.trail) - 1

    @property
    def layout(self) -> Layout:
        return Layout.seen_in(self.frames[-1])

    @property
    def succeeded(self) -> bool:
        return self.subgoals_done == len(self.instruction.order)

    @property
    def remaining(self) -> str:
        order = self.instruction.order[self.subgoals_done :]
        return ", then ".join(COLOURS[colour] for colour in order)


class Audience(Protocol):
    def show(self, episode: Episode) -> None: ...

    def reward(self, value: float) -> None: ...

    def reply(self, text: str) -> None: ...


class Referee:
    """`environment` stacks frames. An agent has `patience` ticks to answer each observation."""

    def __init__(
        self,
        environment: gymnasium.Env[Observation, np.int64],
        audience: Audience,
        patience: int,
        seed: int,
    ) -> None:
        self._environment, self._audience, self._patience = environment, audience, patience
        observation, _ = environment.reset(seed=seed)
        self.first_layout = Layout.seen_in(observation["grid"][-1])
        self._seed: int | None = seed  # so that the first episode has the layout on show
        self._episode: Episode | None = None
        self._action: Action | None = None
        self._is_paused = False
        self._waited = 0

    def command(self, text: str) -> None:
        """An instruction starts a new episode. A refused one doesn't, but an objection pauses."""
        control, episode = control_phrase(text), self._episode
        if control not in (Control.STOP, Control.PAUSE, Control.CONTINUE, Control.STATUS):
            self._begin(text)
        elif episode is None:
            self._audience.reply("No episode is running.")
        elif control is Control.STOP:
            self._end(episode, "Stopped.")
        else:
            if control is not Control.STATUS:
                self._is_paused = control is Control.PAUSE
            self._report(episode)

    def answer(self, number: int, step: int, action: int, refusal: str) -> None:
        """Takes the agent's first answer to the latest observation, and drops any other."""
        episode = self._episode
        if not episode or (number, step) != (episode.number, episode.step):
            return
        if self._action is not None:
            return
        if refusal:
            self._end(episode, f"{'Failed' if step else 'Refused'}: {refusal}.")
        elif action not in list(Action):
            self._end(episode, f"Failed: the agent chose action {action}, which doesn't exist.")
        else:
            self._action = Action(action)
            if step == 0:
                self._audience.reply(f"Accepted: the task is {episode.remaining}.")

    def tick(self) -> None:
        """Takes a step, if the agent has chosen one."""
        if not self._episode or self._is_paused:
            return
        if self._action is not None:
            self._step(self._episode, self._action)
        elif self._waited < self._patience:
            self._waited += 1
        else:
            self._end(self._episode, "Failed: the agent did not answer.")

    def _begin(self, text: str) -> None:
        try:
            instruction = Instruction.from_text(text)
        except Refused as error:
            self._audience.reply(f"Refused: {error.reason}.")
            if self._episode:
                self._is_paused |= sounds_like_objection(text)
                self._report(self._episode)
            return
        if self._episode:
            self._audience.reply(f'Abandoned "{self._episode.instruction.text}".')
        options: dict[str, Any] = {"instruction": instruction.text}
        frames = self._environment.reset(seed=self._seed, options=options)[0]["grid"]
        self._seed, self._is_paused = None, False
        start = Layout.seen_in(frames[-1]).agent
        self._episode = Episode(secrets.randbits(63), instruction, frames, [start])
        self._ask(self._episode)

    def _step(self, episode: Episode, action: Action) -> None:
        observation, reward, terminated, truncated, info = self._environment.step(np.int64(action))
        episode.frames, episode.subgoals_done = observation["grid"], info["subgoals_done"]
        layout = episode.layout
        episode.trail.append(layout.agent)
        episode.total_reward += float(reward)
        self._audience.reward(float(reward))
        if episode.succeeded:
            score = (
                f"the fewest is {info['fewest_steps']}), with a return of {episode.total_reward:g}"
            )
            self._end(episode, f"Done in {episode.step} steps ({score}.")
        elif terminated:
            touched = COLOURS[layout.objects.index(layout.agent)]
            self._end(episode, f"Failed: the agent touched the {touched} out of turn.")
        elif truncated:
            self._end(episode, f"Failed: out of time after {episode.step} steps.")
        else:
            self._ask(episode)

    def _report(self, episode: Episode) -> None:
        state = "Paused" if self._is_paused else "Running"
        self._audience.reply(f"{state}: what is left is {episode.remaining}.")

    def _ask(self, episode: Episode) -> None:
        self._action, self._waited = None, 0
        self._audience.show(episode)

    def _end(self, episode: Episode, ending: str) -> None:
        episode.ending, self._episode = ending, None
        self._audience.show(episode)
        self._audience.reply(ending)
