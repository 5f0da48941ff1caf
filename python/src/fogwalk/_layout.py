"""The spaces, and the columns that hold their values, as the engine describes them from a world's contract."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

Observation = dict[str, Any]


def _space(column: dict[str, Any]) -> spaces.Space[Any]:
    space, shape = column["space"], column["shape"]
    if space["type"] == "discrete":
        return spaces.Discrete(space["count"])
    if space["type"] == "binary":
        return spaces.MultiBinary(shape[0])
    # There is one bound for each layer, which is the first axis.
    high = np.broadcast_to(np.reshape(space["high"], [-1] + [1] * (len(shape) - 1)), shape)
    return spaces.Box(space["low"], high.astype(column["dtype"]), tuple(shape), np.dtype(column["dtype"]).type)


class Layout:
    def __init__(self, description: dict[str, Any], batch_shape: tuple[int, ...] = ()) -> None:
        columns = description["columns"]
        observed = [column for column in columns if "space" in column]
        self.action_names: tuple[str, ...] = tuple(description["actions"])
        self.memory_layers: tuple[str, ...] = tuple(description["layers"])
        self.outcomes = np.array(description["outcomes"], object)
        self.observation_space = spaces.Dict({column["name"]: _space(column) for column in observed})
        self._keys: list[str] = [column["name"] for column in observed]
        self._dtype = np.dtype(
            {
                "names": [column["name"] for column in columns],
                "formats": [(column["dtype"], (*batch_shape, *column["shape"])) for column in columns],
                "offsets": [column["offset"] for column in columns],
                "itemsize": description["size"],
            }
        )

    def unpack(self, reply: bytearray) -> tuple[Observation, Any, tuple[Any, ...]]:
        """The observation, the action mask, and then reward, terminated, truncated, outcome, won and score."""
        values: Any = np.frombuffer(reply, self._dtype).item()
        mask = values[len(self._keys)][..., : len(self.action_names)]
        return dict(zip(self._keys, values, strict=False)), mask, values[len(self._keys) + 1 :]

    def checked(self, action: SupportsIndex) -> int:
        try:
            number = operator.index(action)
        except TypeError:
            raise self.refusal(action) from None
        if not 0 <= number < len(self.action_names):
            raise self.refusal(action)
        return number

    def refusal(self, action: object) -> ValueError:
        actions = ", ".join(f"{number} ({name})" for number, name in enumerate(self.action_names))
        return ValueError(f"{action!r} is not an action. The actions are the whole numbers {actions}.")
