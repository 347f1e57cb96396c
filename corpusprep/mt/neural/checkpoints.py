"""The state of a training run in one file, which only the same run takes up again."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

#: Named groups of named tensors.
Groups: TypeAlias = Mapping[str, Mapping[str, Tensor]]


class Checkpoint:
    def __init__(self, folder: Path, fingerprint: str) -> None:
        self._file, self._fingerprint = folder / "checkpoint.safetensors", fingerprint

    def write(self, groups: Groups, position: dict[str, Any]) -> None:
        """Replace the last checkpoint, whole or not at all."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        tensors = {f"{group}/{name}": tensor for group in groups for name, tensor in groups[group].items()}
        partial = self._file.with_suffix(".partial")
        save_file(tensors, partial, {"fingerprint": self._fingerprint, "position": json.dumps(position)})
        partial.replace(self._file)

    def read(self) -> tuple[Groups, dict[str, Any]] | None:
        """What was last written, if this run wrote it."""
        groups: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(self._file, "pt") as file:
                if (file.metadata() or {}).get("fingerprint") != self._fingerprint:
                    return None
                for label in file.keys():  # noqa: SIM118
                    group, name = label.split("/")
                    groups.setdefault(group, {})[name] = file.get_tensor(label).clone()
                return groups, json.loads(file.metadata()["position"])
        except (FileNotFoundError, SafetensorError):
            return None
