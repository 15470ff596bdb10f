"""The multi-goal gridworld of Kurenkov, Maksudov and Khan. Importing it registers the ids."""

import gymnasium

ENV_ID = "wayword/MultiGoal-v0"
RANDOM_ENV_ID = "wayword/MultiGoalRandom-v0"

_ENTRY_POINT = "gridworld_sim.env:MultiGoalEnv"
gymnasium.register(ENV_ID, _ENTRY_POINT)
gymnasium.register(RANDOM_ENV_ID, _ENTRY_POINT, kwargs={"layout": "random"})
