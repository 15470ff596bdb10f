"""A simulated differential-drive robot with a laser."""
