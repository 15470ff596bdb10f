"""The executor's connection to a base: velocities out, pose and scan in."""
