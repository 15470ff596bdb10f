"""The executor and the simulated robot, over many missions."""
