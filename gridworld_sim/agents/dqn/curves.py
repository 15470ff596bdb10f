"""Learning curves as a picture."""

import io

from matplotlib.figure import Figure

from gridworld_sim.agents.dqn.folder import Manifest

_PANELS = {
    "success": "success on the training sentences",
    "steps": "steps (a failure counts the limit)",
    "loss": "mean squared error",
}


def draw_curves(manifest: Manifest) -> bytes:
    """A PNG. The dot marks the weights that were kept."""
    figure = Figure(figsize=(11, 3.2), layout="constrained")
    iterations, best = [point.iteration for point in manifest.curves], manifest.best
    for axes, (name, title) in zip(figure.subplots(1, len(_PANELS)), _PANELS.items(), strict=True):
        axes.plot(iterations, [getattr(point, name) for point in manifest.curves])
        axes.plot(best.iteration, getattr(best, name), "o")
        axes.set(title=title, xlabel="iteration", ylim=(0, 1.05 if name == "success" else None))
        axes.grid(alpha=0.3)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
