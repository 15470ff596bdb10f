"""The agent's node: answers each observation with an action, or with a reason not to act."""

from pathlib import Path

import numpy as np
from pydantic import BaseModel, Field
from wayword import msg

from gridworld_sim.agents.contract import Policy
from gridworld_sim.agents.loading import LOGIC, load_agent
from gridworld_sim.board import Action
from gridworld_sim.layout import PLANES, STACKED_FRAMES
from wayword_core.errors import Failed, InputError, WaywordError
from wayword_ros import qos
from wayword_ros.startup import WaywordNode, spin


class Parameters(BaseModel):
    agent: str = Field(default=LOGIC, description="logic, or a trained DQN's folder.")
    model: str = Field(default="", description="The logic agent's translator; ours if empty.")


class AgentNode(WaywordNode):
    def __init__(self) -> None:
        super().__init__("gridworld_agent")
        given = self.read_parameters(Parameters)
        self._agent = load_agent(given.agent, Path(given.model) if given.model else None)
        self._policies: dict[int, Policy] = {}  # at most one, by episode
        # Latched, or an answer sent before the environment has discovered us would be lost.
        self._actions = self.create_publisher(msg.GridAction, "gridworld/action", qos.LATCHED)
        self.create_subscription(
            msg.GridObservation, "gridworld/observation", self._answer, qos.LATCHED
        )

    def _answer(self, seen: msg.GridObservation) -> None:
        if seen.ended:
            return
        answer = msg.GridAction(episode=seen.episode, step=seen.step)
        try:
            answer.action = int(self._act(seen))
        except WaywordError as error:
            answer.refusal = str(error)
        self._actions.publish(answer)

    def _act(self, seen: msg.GridObservation) -> Action:
        shape = STACKED_FRAMES, PLANES, seen.size, seen.size
        if len(seen.frames) != np.prod(shape):
            raise InputError(f"{len(seen.frames)} numbers don't make frames of shape {shape}")
        frames = np.array(seen.frames, np.float32).reshape(shape)
        if seen.step == 0:
            self._policies = {seen.episode: self._agent.accept(seen.instruction, frames[-1])}
        if seen.episode not in self._policies:
            raise Failed("I started in the middle of the episode, and don't know what is done")
        return self._policies[seen.episode](frames)


def main() -> None:
    spin(AgentNode)


if __name__ == "__main__":
    main()
