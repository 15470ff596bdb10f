"""The fused kernel as a differentiable torch function. Planning itself never imports torch."""

from typing import Any, cast

import torch
from torch.autograd.function import once_differentiable

from rstl_planner_node.rstl.score import Score


def log_odds(score: Score, paths: torch.Tensor) -> torch.Tensor:
    """Log-odds (...) of (..., T, 2) positions in metres, with first derivatives."""
    return cast(torch.Tensor, _LogOdds.apply(paths, score))  # type: ignore[no-untyped-call]


class _LogOdds(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, paths: torch.Tensor, score: Score) -> torch.Tensor:  # noqa: ANN401
        batch = paths.detach().reshape(-1, *paths.shape[-2:]).cpu().double().numpy()
        values, gradients = score.at(batch)
        context.save_for_backward(torch.from_numpy(gradients).to(paths).reshape(paths.shape))
        return torch.from_numpy(values).to(paths).reshape(paths.shape[:-2])

    @staticmethod
    @once_differentiable
    def backward(context: Any, upstream: torch.Tensor) -> tuple[torch.Tensor, None]:  # noqa: ANN401
        return upstream[..., None, None] * context.saved_tensors[0], None
