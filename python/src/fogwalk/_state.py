"""What an agent is not allowed to know."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class PrivilegedState:
    """The true map. It is for critics, analysis and debugging, and NOT for the policy, which has none in a match."""

    map: str
    """The text of the map's file."""
    position: tuple[int, int]
    """The agent's row and column, from 0."""
    layers: dict[str, NDArray[np.int32]]
    """How much of each thing, such as ``wall`` or ``dirt``, is now in each cell."""


def state_from(reply: dict[str, Any]) -> PrivilegedState:
    layers = {name: np.zeros(reply["shape"], np.int32) for name in reply["layers"]}
    for name, pairs in reply["layers"].items():
        for cell, amount in pairs:
            layers[name].flat[cell] = amount
    return PrivilegedState(reply["map"], tuple(reply["position"]), layers)
