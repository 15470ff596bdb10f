"""The kernel against the paper's equation, rtamt and finite differences."""

import random

import numpy as np
import pytest
import shapely
from planner.floor_plans import flat
from scipy.special import expit, logsumexp
from scipy.stats import norm

from rstl_planner_node.floor.lattice import Lattice
from rstl_planner_node.rstl import dynamics
from rstl_planner_node.rstl.circuit import Rule, unroll
from rstl_planner_node.rstl.controls import Ascent, ascend_controls
from rstl_planner_node.rstl.fields import OBSTACLES, Field, Shape, depths
from rstl_planner_node.rstl.score import Score
from wayword_core.errors import Refused
from wayword_core.formula import Op, parse
from wayword_core.world.model import disc

from random_formulas import PLACES, random_formula, spot_accepts

AREAS = {
    "a": shapely.box(0, 0, 2, 3),
    "b": disc(2, 2, 1.3),
    "c": shapely.Polygon(
        [(1, 0), (4, 0), (4, 4), (3, 4), (2.5, 1)], [[(3, 0.3), (3.5, 0.3), (3.5, 1)]]
    ),
}
FIELDS = {name: Field(Shape.of(area), 2.0) for name, area in AREAS.items()}
MODELS = [
    dynamics.unicycle(0.5, 1.0, 1.5, substeps=3),
    dynamics.holonomic(0.5, 1.0, substeps=2),
    dynamics.double_integrator(0.5, 1.0, 1.0, substeps=2),
]


def random_path(seed, count=12):
    return np.random.default_rng(seed).uniform(0, 4, (count, 2))


def signals(path):
    return {name: 2.0 * depths(field.shape, path) for name, field in FIELDS.items()}


def value(formula, path, rule=Rule.MUTUALLY_EXCLUSIVE, **more):
    score = Score.of(formula, FIELDS, np.arange(float(len(path))), rule, **more)
    return score.at(path[None])[0][0]


def differences(function, point):
    steps = 1e-6 * np.eye(point.size).reshape(-1, *point.shape)
    slopes = [(function(point + step) - function(point - step)) / 2e-6 for step in steps]
    return np.reshape(slopes, point.shape)


@pytest.mark.parametrize("name", AREAS)
def test_depth_is_the_signed_distance(name):
    points = np.vstack([random_path(0, 500) * 1.5 - 1, [(0.5, 1.0), (3.7, 1.0), (-1, 4.0)]])
    distances = shapely.distance(AREAS[name].boundary, shapely.points(points))
    expected = np.where(shapely.contains_xy(AREAS[name], *points.T), distances, -distances)
    assert depths(FIELDS[name].shape, points) == pytest.approx(expected, abs=1e-3)


def test_an_uncertain_border_follows_the_normal_distribution():
    field = Field(FIELDS["a"].shape, sharpness=1e3, sigma=0.3)
    inside = np.linspace(-0.9, 0.9, 19)
    paths = np.column_stack([inside, np.full(19, 1.5)])[:, None]
    log_odds, _ = Score.of(parse("a"), {"a": field}, np.zeros(1)).at(paths)
    assert expit(log_odds) == pytest.approx(norm.cdf(inside / 0.3), abs=0.011)


def test_log_odds_are_the_papers_equation_4():
    path = random_path(1, 30)
    a, b, c = signals(path).values()
    later_b = np.array([logsumexp(b[t:]) for t in range(30)])
    sequence = logsumexp(-np.logaddexp(-a, -later_b))
    expected = -np.logaddexp(-sequence, logsumexp(c))
    assert value(parse("F(a & F b) & G !c"), path) == pytest.approx(expected)


def test_a_window_sums_exactly_its_own_samples():
    path = random_path(2, 40)
    a = signals(path)["a"]
    expected = -logsumexp([-logsumexp(a[t + 2 : t + 8]) for t in range(3, 21)])
    assert value(parse("G[3:20] F[2:7] a"), path) == pytest.approx(expected)


def rtamt_text(formula, horizon):
    """Every operator bounded, since rtamt stops at the end where a robot stays put."""
    parts = [f"({rtamt_text(arg, horizon)})" for arg in formula.args]
    low, high = formula.window or (0, horizon)
    window = f"[{low}:{high}]"
    if formula.op is Op.PLACE:
        return f"{formula.name} >= 0"
    templates = {
        Op.NOT: "not {0}",
        Op.AND: "{0} and {1}",
        Op.OR: "{0} or {1}",
        Op.IMPLIES: "{0} implies {1}",
        Op.IFF: "({0} implies {1}) and ({1} implies {0})",
        Op.EVENTUALLY: "eventually{w} {0}",
        Op.ALWAYS: "always{w} {0}",
        Op.UNTIL: "{0} until{w} {1}",
        Op.WEAK_UNTIL: "({0} until{w} {1}) or (always{w} {0})",
        Op.RELEASE: "not((not {0}) until{w} (not {1}))",
        Op.STRONG_RELEASE: "{1} until{w} ({0} and {1})",
    }
    return templates[formula.op].format(*parts, w=window)


@pytest.mark.parametrize("seed", range(60))
def test_the_hard_limit_is_rtamts_robustness(seed):
    rtamt = pytest.importorskip("rtamt", reason="rtamt, the oracle, is not installed")
    formula, path = random_formula(random.Random(seed), timed=True), random_path(seed, 8)
    held = np.vstack([path, np.repeat(path[-1:], 25, axis=0)])
    specification = rtamt.StlDiscreteTimeOfflineSpecification()
    for name in PLACES:
        specification.declare_var(name, "float")
    specification.spec = rtamt_text(formula, horizon=8)
    specification.parse()
    data = {name: signal.tolist() for name, signal in signals(held).items()}
    expected = specification.evaluate({"time": list(range(len(held))), **data})[0][1]
    assert value(formula, path, Rule.HARD) == pytest.approx(expected)
    sharp = {name: Field(field.shape, 2e5) for name, field in FIELDS.items()}
    nearly_hard, _ = Score.of(formula, sharp, np.arange(8.0)).at(path[None])
    assert nearly_hard[0] / 1e5 == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("seed", range(60))
def test_a_loop_is_judged_as_spot_judges_it(seed):
    formula, path = random_formula(random.Random(seed)), random_path(seed, 7)
    path[-1] = path[2]
    word = [{name for name, signal in signals(path).items() if signal[t] > 0} for t in range(7)]
    assert (value(formula, path, Rule.HARD, loop_from=2) > 0) == spot_accepts(
        formula, word[:3], word[3:]
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_lower_bound_is_one(seed):
    formula, path = random_formula(random.Random(seed), timed=True), random_path(seed)
    assert value(formula, path, Rule.LOWER_BOUND) <= value(formula, path, Rule.HARD) + 1e-9


@pytest.mark.parametrize("rule", [Rule.MUTUALLY_EXCLUSIVE, Rule.LOWER_BOUND])
@pytest.mark.parametrize("seed", range(30))
def test_gradients_match_finite_differences(seed, rule):
    formula, path = random_formula(random.Random(seed), timed=True), random_path(seed)
    times = np.random.default_rng(seed).uniform(0.2, 1.5, len(path)).cumsum()
    score = Score.of(formula, FIELDS, times, rule, loop_from=4 if seed % 3 == 0 else None)
    expected = differences(lambda moved: score.at(moved[None])[0][0], path)
    assert score.at(path[None])[1][0] == pytest.approx(expected, abs=1e-5)


def test_the_obstacles_gradient_matches_finite_differences():
    raster = Lattice(flat()).signed_raster()._replace(cos=0.8, sin=0.6)
    score = Score.of(parse("G !o"), {"o": Field(OBSTACLES, 1.0)}, np.arange(60.0), raster=raster)
    path = random_path(3, 60) * 2 - 1
    expected = differences(lambda moved: score.at(moved[None])[0][0], path)
    assert score.at(path[None])[1][0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("text", ["G(a -> F[5:400] b)", "G(a U[3:300] b)", "F(a & (b U c))"])
def test_the_circuit_grows_linearly(text):
    sizes = [len(unroll(parse(text), PLACES, np.arange(float(n))).inputs) for n in (500, 5000)]
    assert sizes[1] <= 10.1 * sizes[0]


def test_bad_input_never_reaches_the_kernel():
    with pytest.raises(Refused, match="next step"):
        value(parse("X a"), random_path(0))
    with pytest.raises(ValueError, match="shape"):
        Score.of(parse("F a"), FIELDS, np.arange(5.0)).at(np.zeros((2, 4, 2)))


def test_torch_differentiates_it():
    import torch

    from rstl_planner_node.rstl.torch_function import log_odds

    score = Score.of(parse("(!c U a) & F[1:3] b"), FIELDS, np.arange(6.0))
    paths = torch.tensor(random_path(4, 24).reshape(2, 2, 6, 2), requires_grad=True)
    assert torch.autograd.gradcheck(lambda moved: log_odds(score, moved), paths)
    assert log_odds(score, paths.float()).dtype == torch.float32


@pytest.mark.parametrize("model", MODELS)
def test_the_adjoint_of_the_dynamics_matches_finite_differences(model):
    start, controls = np.array([1, 1, 0.1, 0.0]), random_path(5, 6) / 20
    score = Score.of(parse("F(b & F c)"), FIELDS, model.times(6))
    states, found = model.states(start, controls), np.empty((6, 2))
    dynamics.pull_back.py_func(model, controls, states, score.at(states[None, :, :2])[1][0], found)
    expected = differences(lambda u: score.at(model.states(start, u)[None, :, :2])[0][0], controls)
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("model", MODELS)
def test_ascent_reaches_a_goal_within_bounds_and_the_cost_spares_effort(model):
    start, efforts = np.array([-3.0, 1, 0, 0]), []
    score = Score.of(parse("F b"), FIELDS, model.times(16))
    for cost in (0.0, 0.05):
        ascent = Ascent(control_cost=cost)
        controls, _ = ascend_controls(score, model, start, np.zeros((16, 2)), ascent)
        points = model.states(start, controls)[:, :2]
        assert shapely.contains_xy(AREAS["b"], *points.T).any()
        assert (controls >= model.lowest).all()
        assert (controls <= model.highest).all()
        assert abs(np.diff(points, axis=0)).max() <= 1.0 * 0.5 / model.substeps + 1e-9
        efforts.append((controls**2).sum())
    assert efforts[1] < efforts[0]
