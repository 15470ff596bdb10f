"""Agents that follow the gridworld's instructions: the paper's DQN, and ours."""
