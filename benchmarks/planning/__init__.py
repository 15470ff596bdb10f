"""The planner beside its peers. Run each module with `python -m benchmarks.planning.NAME`."""
