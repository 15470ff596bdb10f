"""Convolutions over every frame of a layout, computing each distinct patch once.

Frames differ only in where the agent stands, so most of their patches are the same.
"""

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor, nn
from torch.nn import functional

from gridworld_sim.layout import Planes


def sum_rows(table: Tensor, numbers: Tensor) -> Tensor:
    """`table[numbers].sum(dim=1)`, with a much faster backward pass."""
    return functional.embedding_bag(numbers, table, mode="sum")


class Patches:
    """For each convolution, its distinct patches as rows of the layer before."""

    def __init__(self, frames: Planes, convolutions: nn.ModuleList) -> None:
        pixels = np.moveaxis(frames, 1, -1)
        rows, numbers = np.unique(pixels.reshape(-1, pixels.shape[-1]), axis=0, return_inverse=True)
        self._pixels = torch.from_numpy(rows)
        self._patches = []
        kinds = numbers.reshape(pixels.shape[:-1])
        for convolution in convolutions:
            assert isinstance(convolution, nn.Conv2d)
            windows = sliding_window_view(kinds, convolution.kernel_size, axis=(1, 2))
            flat = windows.reshape(np.prod(windows.shape[:3]), -1)
            patches, numbers = np.unique(flat, axis=0, return_inverse=True)
            self._patches.append(torch.from_numpy(patches))
            kinds = numbers.reshape(windows.shape[:3])
        self._outputs = torch.from_numpy(kinds).flatten(1)

    def convolve(self, convolutions: nn.ModuleList, dtype: torch.dtype) -> Tensor:
        """The last layer's activations: [frame, position, channel]."""
        rows = self._pixels
        for convolution, patches in zip(convolutions, self._patches, strict=True):
            assert isinstance(convolution, nn.Conv2d)
            assert convolution.bias is not None
            kernel = convolution.weight.permute(0, 2, 3, 1).flatten(1).to(dtype)
            product = _gather(rows, patches).flatten(1).to(dtype) @ kernel.T
            rows = (product + convolution.bias).relu_()
        return _gather(rows, self._outputs).to(dtype)


def _gather(rows: Tensor, numbers: Tensor) -> Tensor:
    # Rows stay float32: a common patch's gradient is a sum of thousands of terms.
    return sum_rows(rows, numbers.view(-1, 1)).view(*numbers.shape, -1)
