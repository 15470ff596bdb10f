"""What every stage shares: formulas, worlds, trajectories and errors. No ROS, no torch."""
