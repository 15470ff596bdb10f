"""Describes a view as shapes, back to front. The map lies beneath them all."""

import textwrap
from collections.abc import Iterator

import numpy as np
import shapely
from shapely.ops import polylabel

from viz_node.layout import Layout, layout_for
from viz_node.roles import Role, roles_of
from viz_node.shapes import CHARACTER_WIDTH, GREY, INK, Area, Colour, Label, Line, Shape
from viz_node.tree_diagram import tree_diagram
from viz_node.view import View
from wayword_core.formula import HERE, TRUE
from wayword_core.geometry import Pose
from wayword_core.state import Activity, State
from wayword_core.world import Place, World

ROLE_COLOURS = {
    Role.NEXT: Colour(0.93, 0.6, 0.0),
    Role.LATER: Colour(0.1, 0.45, 0.85),
    Role.DONE: Colour(0.05, 0.6, 0.35),
    Role.FORBIDDEN: Colour(0.85, 0.13, 0.15),
    Role.OTHER: GREY,
}
_CHOSEN = Colour(0.45, 0.15, 0.75)
_CANDIDATE = Colour(0.7, 0.58, 0.88)
_TRAIL = Colour(0.0, 0.35, 0.35)
_WHITE = Colour(1.0, 1.0, 1.0)
_MAX_LABELS = 150  # beyond this, only the places in the command are named


def describe(view: View) -> list[Shape]:
    return [*backdrop(view), *foreground(view)]


def backdrop(view: View) -> list[Shape]:
    """What changes only when the mission moves on."""
    layout, roles = layout_for(view.world.map), roles_of(view.state, view.visited)
    shapes = [*named_places(view.world_with_here, roles, layout), *_routes(view, layout)]
    if corners := view.state.corners:
        shapes.append(Line("corners", np.array([*corners, corners[0]]), INK, 0.1 * layout.text))
        dots = shapely.buffer(shapely.points(corners), 0.25 * layout.text, quad_segs=3)
        shapes += [Area("corners", dot, INK) for dot in np.atleast_1d(dots)]
    shapes += [*_caption(view.state, layout), *_legend(layout)]
    if view.state.formula != TRUE:
        inks = {name: ROLE_COLOURS[role] for name, role in roles.items()}
        shapes += tree_diagram(view.state.formula, layout.tree, layout.text, inks)
    return shapes


def foreground(view: View) -> Iterator[Shape]:
    """The robot and its trail."""
    if view.pose is None:
        return
    text, radius = layout_for(view.world.map).text, view.world.robot.radius
    if len(view.trail) > 1:
        yield Line("trail", np.array([*view.trail, view.pose])[:, :2], _TRAIL, 0.26 * text)
    centre = shapely.Point(view.pose[:2])
    if radius < 0.4 * text:  # too small to spot on a map of this size
        ring = shapely.get_coordinates(centre.buffer(0.7 * text, quad_segs=6))
        yield Line("robot", ring, INK, 0.1 * text)
    yield Area("robot", centre.buffer(radius, quad_segs=6), INK)
    nose = [(0.85, 0.0), (-0.3, 0.5), (-0.3, -0.5)]
    corners = [view.pose.compose(Pose(x * radius, y * radius))[:2] for x, y in nose]
    yield Area("heading", shapely.Polygon(corners), _WHITE)


def named_places(world: World, roles: dict[str, Role], layout: Layout) -> Iterator[Shape]:
    shown = [place for name, place in world.places.items() if name != HERE or name in roles]
    shown.sort(key=lambda place: -place.area.area)
    for place in shown:
        role = roles.get(place.proposition, Role.OTHER)
        colour = ROLE_COLOURS[role]
        yield Area("places", place.area, colour.faded(0.1 if role is Role.OTHER else 0.33))
        outline = shapely.get_coordinates(place.area.exterior)
        yield Line("places", outline, colour, 0.08 * layout.text)
    for place in shown:
        if len(shown) <= _MAX_LABELS or place.proposition in roles:
            yield Label(
                "names", place.name, *_name_spot(place, world, layout.text), 0.9 * layout.text
            )


def _name_spot(place: Place, world: World, text: float) -> tuple[float, float]:
    """Near the middle of the place, on free floor if there is any."""
    middle = place.area.centroid
    middle = middle if place.area.contains(middle) else polylabel(place.area, text / 4)
    half = len(place.name) * CHARACTER_WIDTH * text / 2
    under = np.array(
        [(x, y) for x in np.linspace(-half, half, 9) for y in (-text / 2, 0, text / 2)]
    )
    spots = [
        np.array([middle.x, middle.y + step * text / 2]) for step in sorted(range(-8, 9), key=abs)
    ]
    inside = [spot for spot in spots if shapely.intersects_xy(place.area, *spot)]
    x, y = min(inside, key=lambda spot: int(world.map.is_blocked(spot + under).sum()))
    return float(x), float(y)


def _routes(view: View, layout: Layout) -> Iterator[Shape]:
    if view.plan:
        for candidate in view.plan.alternatives:
            yield Line("candidates", candidate.points, _CANDIDATE, 0.13 * layout.text)
        yield Line("route", view.plan.trajectory.points, _CHOSEN, 0.2 * layout.text)


def _caption(state: State, layout: Layout) -> Iterator[Shape]:
    doing = state.problem or state.activity.value
    if state.activity is Activity.IDLE and state.readback:
        doing = "done" if state.remaining == TRUE else "not finished"
    details = [doing, *([str(state.formula)] if state.formula != TRUE else [])]
    details += [f"rule: {rule}" for rule in state.rules]
    box, (x, _) = layout.caption, layout.caption.centre
    characters = int(box.width / (CHARACTER_WIDTH * layout.text))
    headline = state.readback[:1].upper() + state.readback[1:] or "Waiting for a command"
    lines = textwrap.wrap(headline, int(characters / 1.05), max_lines=2, placeholder=" ...")
    for row, line in enumerate(reversed(lines)):
        yield Label(
            "read-back", line, x, box.bottom + (2.7 + 1.6 * row) * layout.text, 1.2 * layout.text
        )
    detail = textwrap.shorten("  -  ".join(details), characters, placeholder=" ...")
    yield Label(
        "read-back", detail, x, box.bottom + layout.text, 0.9 * layout.text, INK.faded(0.75)
    )


def _legend(layout: Layout) -> Iterator[Shape]:
    entries = {
        role.value: colour for role, colour in ROLE_COLOURS.items() if role is not Role.OTHER
    }
    entries |= {"route": _CHOSEN, "candidates": _CANDIDATE, "trail": _TRAIL}
    size, (middle, y) = 0.85 * layout.text, layout.legend.centre
    widths = [(len(name) + 1) * CHARACTER_WIDTH * size for name in entries]
    left = middle - (sum(widths) + 2 * size * len(widths)) / 2
    for (name, colour), width in zip(entries.items(), widths, strict=True):
        yield Area(
            "legend", shapely.box(left, y - 0.4 * size, left + 0.8 * size, y + 0.4 * size), colour
        )
        yield Label("legend", name, left + size + width / 2, y, size)
        left += width + 2 * size
