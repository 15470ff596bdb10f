"""What a new process pays before its first plan: with no compiled kernels, then with them."""

import os
import subprocess
import sys
import tempfile

_PROCESS = """
import time
marks = [time.process_time()]
from rstl_planner_node.planner import Planner
from wayword_core.contracts import PlanRequest
from wayword_core.formula import parse
from wayword_core.world import bundled_world, load_world
marks.append(time.process_time())
world = load_world(bundled_world("fig3"))
planner = Planner(world)
marks.append(time.process_time())
for text in ("F green_room & F blue_room", "F[0:60](G[0:5] yellow_room & F here)"):
    planner.plan(PlanRequest(parse(text), world.start))
    marks.append(time.process_time())
print(" | ".join(f"{1e3 * (after - before):.0f}" for before, after in zip(marks, marks[1:])), "|")
"""


def main() -> None:
    print("| Start | Imports, ms | `Planner(world)`, ms | First plan, ms | First timed plan, ms |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as cache:
        for start in ("first", "second"):
            print(f"| {start} | ", end="", flush=True)
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", _PROCESS], env=environment, check=True)


if __name__ == "__main__":
    main()
