"""The paper's method as it would ordinarily be written: eager torch, ten random starts, Adam."""

from collections.abc import Iterator, Mapping

import torch

from wayword_core.formula import Formula, Op, normal_form
from wayword_core.geometry import Floats

Box = tuple[float, float, float, float]  # xmin, xmax, ymin, ymax

SHARPNESS = 8.0
SUBSTEPS = 4
_STARTS, _ITERATIONS, _RATE = 10, 500, 0.05


def ascents(
    formula: Formula,
    boxes: Mapping[str, Box],
    start: Floats,
    steps: int,
    limits: tuple[float, float],
    seed: int,
) -> Iterator[Floats]:
    """A double integrator's controls (starts, steps, 2) after each step of the ascent."""
    (max_speed, max_acceleration), formula = limits, normal_form(formula)
    noise = torch.rand(_STARTS, steps, 2, generator=torch.Generator().manual_seed(seed))
    controls = (0.4 * (noise - 0.5) * max_acceleration).requires_grad_()
    optimiser = torch.optim.Adam([controls], _RATE * max_acceleration)
    corners = torch.tensor(list(boxes.values()), dtype=torch.float32).reshape(-1, 2, 2)
    centres, halves = corners.mean(dim=2), corners.diff(dim=2)[..., 0] / 2
    for _ in range(_ITERATIONS):
        speeds = controls.cumsum(dim=1)
        moves = (speeds - controls).repeat_interleave(SUBSTEPS, dim=1) / SUBSTEPS
        points = torch.tensor(start[:2], dtype=torch.float32) + moves.cumsum(dim=1)
        depths = (halves - (points[:, :, None] - centres).abs()).amin(dim=3)
        fields = dict(zip(boxes, (SHARPNESS * depths).unbind(dim=2), strict=True))
        too_fast = 4 * SHARPNESS * (speeds.abs().flatten(1) - max_speed)
        against = torch.cat([-_log_odds(formula, fields, True), too_fast], dim=1).logsumexp(dim=1)
        optimiser.zero_grad()
        against.sum().backward()
        optimiser.step()
        with torch.no_grad():
            controls.clamp_(-max_acceleration, max_acceleration)
        yield controls.detach().double().numpy()


def _log_odds(formula: Formula, fields: Mapping[str, torch.Tensor], first: bool) -> torch.Tensor:
    """Equation 4, at the first sample or at all; just the forms that the scenarios use."""
    op, args = formula.op, formula.args
    if op is Op.PLACE:
        return fields[formula.name]
    if op is Op.NOT:
        return -fields[args[0].name]
    sign = -1 if op in (Op.AND, Op.ALWAYS) else 1
    if op in (Op.AND, Op.OR):
        parts = torch.stack([_log_odds(arg, fields, first) for arg in args])
        return sign * (sign * parts).logsumexp(dim=0)
    trace = sign * _log_odds(args[-1], fields, False)
    if op is Op.UNTIL:
        trace = -torch.logaddexp(-trace, (-_log_odds(args[0], fields, False)).logcumsumexp(dim=1))
    width = int(min(formula.bounds.high * SUBSTEPS + 1, trace.shape[1]))
    windows = trace[:, None, :width] if first else trace.unfold(1, width, 1)
    return sign * windows.logsumexp(dim=2)
