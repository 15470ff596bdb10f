"""Random tasks of the kinds that people give."""

from functools import reduce

import numpy as np

from wayword_core.formula import Formula, all_of, always, eventually, place, until


def random_task(random: np.random.Generator, names: list[str], count: int) -> Formula:
    """A mission that names `count` of the places: in order or not, perhaps with a rule."""
    places = [place(name) for name in random.permutation(names)[:count].tolist()]
    twist = random.choice(["none", "avoid", "until", "either"]) if count > 1 else "none"
    other = places.pop() if twist != "none" else places[0]
    if twist == "either":
        places[0] |= other
    mission = in_order(places) if random.random() < 0.6 else all_of(map(eventually, places))
    if twist == "avoid":
        return mission & always(~other)
    return mission & until(~other, places[0]) if twist == "until" else mission


def in_order(goals: list[Formula]) -> Formula:
    return reduce(lambda rest, goal: eventually(goal & rest), goals[-2::-1], eventually(goals[-1]))
