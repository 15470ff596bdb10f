"""Formula in, verified trajectory out. Start at `planner.Planner`."""
