"""Where a network runs, on how many cores, and in what precision."""

import ctypes
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch
from torch import nn

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


@cache
def device() -> torch.device:
    """The GPU if there is one. The first call gives torch the cores that CORPUSPREP_THREADS asks for; 0 is all."""
    if (asked := os.environ.get("CORPUSPREP_THREADS", "")).isdecimal():
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        torch.set_num_threads(int(asked) or cores or 1)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision() -> torch.autocast:
    """Products in bfloat16 where the hardware has it, which halves the time of an update."""
    return torch.autocast(device().type, torch.bfloat16, enabled=_has_bfloat16())


@contextmanager
def inference(network: nn.Module) -> Iterator[None]:
    """No gradients, and mixed precision. The matrices are converted once here, and not again for each token."""
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Linear) and _has_bfloat16()]
    matrices = [layer.weight for layer in layers]
    try:
        for layer in layers:
            layer.weight = nn.Parameter(layer.weight.detach().bfloat16(), requires_grad=False)
        with torch.no_grad(), mixed_precision():
            yield
    finally:
        for layer, matrix in zip(layers, matrices, strict=True):
            layer.weight = matrix


@cache
def keep_freed_memory() -> None:
    """Have glibc reuse large blocks. It otherwise maps each gradient afresh, which takes a third of a step."""
    if device().type == "cpu" and platform.libc_ver()[0] == "glibc":
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, 2**30)


@cache
def _has_bfloat16() -> bool:
    if device().type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
