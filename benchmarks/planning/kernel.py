"""Value and gradient for a batch of ten trajectories: the fused kernel beside jitted stljax."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from stljax import formula as stl

from benchmarks.planning.timing import side_by_side
from rstl_planner_node.rstl.fields import Field, Shape
from rstl_planner_node.rstl.score import Score
from wayword_core.formula import parse
from wayword_core.geometry import Floats
from wayword_core.world.model import disc

DISCS = {"a": (2.0, 7.0, 1.0), "b": (8.0, 6.0, 1.0), "c": (5.0, 4.0, 1.5)}
SHARPNESS = 8.0
BATCH = 10


def _inside(name: str) -> Any:  # noqa: ANN401
    x, y, radius = DISCS[name]

    def log_odds(path: Any) -> Any:  # noqa: ANN401
        return SHARPNESS * (radius - jnp.hypot(path[:, 0] - x, path[:, 1] - y))

    return stl.Predicate(name, log_odds) > 0.0


def peer_formulas() -> dict[str, list[Any]]:
    """stljax has a masked and a recurrent form of each operator. The faster one counts."""
    a, b, c = map(_inside, "abc")
    forms = [(stl.Eventually, stl.Always), (stl.EventuallyRecurrent, stl.AlwaysRecurrent)]
    return {
        "F a & F b & G !c": [some(a) & some(b) & every(stl.Negation(c)) for some, every in forms],
        "!a U b": [stl.Until(stl.Negation(a), b)],
    }


def jitted(formula: Any, paths: Floats) -> Callable[[], Any]:  # noqa: ANN401
    # The recurrent operators read a signal backwards in time.
    is_recurrent = "Recurrent" in type(getattr(formula, "subformula2", None)).__name__
    signal = jnp.asarray(paths[:, ::-1] if is_recurrent else paths)

    def value(path: Any) -> Any:  # noqa: ANN401
        trace = formula(path, approx_method="logsumexp", temperature=1.0)
        return trace[-1 if is_recurrent else 0]

    compiled = jax.jit(jax.vmap(jax.value_and_grad(value)))
    return lambda: jax.block_until_ready(compiled(signal))


def main() -> None:
    fields = {name: Field(Shape.of(disc(*circle)), SHARPNESS) for name, circle in DISCS.items()}
    print("| Formula | T | stljax, ms | Wayword, ms | Ratio |\n|---|---|---|---|---|")
    for text, forms in peer_formulas().items():
        for count in (50, 200, 1000)[: 1 if " U " in text else 3]:  # its Until takes 20 s at 200
            steps = np.random.default_rng(count).normal(0, 3 / count**0.5, (BATCH, count, 2))
            paths = 5 + steps.cumsum(axis=1)
            ours = partial(Score.of(parse(text), fields, np.arange(float(count))).at, paths)
            peers = [jitted(form, paths) for form in forms]
            if " U " not in text:  # the two define a soft Until differently
                for peer in peers:
                    np.testing.assert_allclose(peer()[0], ours()[0], atol=0.01)
            own, *theirs = side_by_side([ours, *peers])
            best = min(theirs)
            print(f"| `{text}` | {count} | {best:.3f} | {own:.4f} | {best / own:.1f}x |")


if __name__ == "__main__":
    main()
