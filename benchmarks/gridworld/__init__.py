"""The gridworld's agents, beside the figures of its paper."""
