"""A picture of every candidate for Fig. 3's three commands, by both methods."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

from rstl_planner_node.planner import Planner
from wayword_core.contracts import Method, PlanRequest
from wayword_core.formula import parse
from wayword_core.world import bundled_world, load_world

FORMULAS = [
    "F green_room & F blue_room",
    "F(green_room & F blue_room)",
    "G !landmark_1 & F yellow_room",
]
COLOURS = {"green_room": "green", "blue_room": "blue", "yellow_room": "gold", "landmark_1": "red"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    picture, world = parser.parse_args().picture, load_world(bundled_world("fig3"))
    figure = Figure((9, 6.2), layout="constrained")
    for row, method in enumerate((Method.PAPER, Method.DEFAULT)):
        planner = Planner(world, method)
        for column, text in enumerate(FORMULAS):
            axes = figure.add_subplot(2, 3, 3 * row + column + 1, aspect="equal")
            axes.set(xlim=(0, 10), ylim=(0, 10), xticks=[], yticks=[])
            axes.set_title(f"{method.value}: {text}", fontsize=10)
            for name, place in world.places.items():
                axes.fill(*place.area.exterior.xy, color=COLOURS[name], alpha=0.3)
            plan = planner.plan(PlanRequest(parse(text), world.start))
            for other in plan.alternatives:
                axes.plot(*other.points.T, color="grey", linewidth=0.8)
            axes.plot(*plan.trajectory.points.T, color="black", marker="o", markevery=[0])
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main()
