"""Many games in one process, with one exchange for each batch."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from fogwalk._batch import Batch
from fogwalk._engine import STEP
from fogwalk._layout import Observation
from fogwalk._options import FilePath, Options, whole
from fogwalk._state import PrivilegedState

_MOST_ENVS = 65_536
Array = NDArray[Any]


class FogwalkVectorEnv(VectorEnv[Observation, ArrayLike, Array]):
    """Gives what ``SyncVectorEnv`` would over as many ``FogwalkEnv``: a game resets on the step after its last."""

    metadata = {"render_modes": ["ansi"], "render_fps": 10, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, world: str, num_envs: int = 1, render_mode: str | None = None, **options: Unpack[Options]
    ) -> None:
        self.closed = True
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_ENVS)
        self._batch = Batch(world, self.num_envs, render_mode, **options)
        self.closed = False
        self._layout = self._batch.layout
        self._outcomes = np.array([*self._layout.outcomes, None], object)
        self.render_mode = render_mode
        self.single_observation_space = self._layout.observation_space
        self.single_action_space = Discrete(len(self._layout.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.action_names = self._layout.action_names
        self.memory_layers = self._layout.memory_layers

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seeds: Sequence[int | None]
        if isinstance(seed, Sequence):
            seeds = seed
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + index for index in range(self.num_envs)]
        mask = (options or {}).get("reset_mask")
        if len(seeds) != self.num_envs or (mask is not None and np.shape(mask) != (self.num_envs,)):
            raise ValueError(
                f"A list of seeds, or a reset_mask, must have one entry for each of {self.num_envs} games."
            )
        records = np.frombuffer(self._batch.reset(seeds, mask), self._layout.dtype)
        chosen = np.ones(self.num_envs, bool) if mask is None else np.array(mask, bool)
        return self._observe(records), {"action_mask": records["action_mask"], "_action_mask": chosen}

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        self._batch.require_started()
        records = np.frombuffer(self._batch.engine.exchange(STEP, self._packed(actions)), self._layout.dtype)
        terminated, truncated = records["terminated"].copy(), records["truncated"].copy()
        info: dict[str, Any] = {"action_mask": records["action_mask"], "_action_mask": np.ones(self.num_envs, bool)}
        over = terminated | truncated
        if over.any():
            info["outcome"] = self._outcomes[np.where(over, records["outcome"], len(self._outcomes) - 1)]
            info["won"] = records["won"] & over
            info["score"] = np.where(over, records["score"], 0)
            info |= {f"_{key}": over.copy() for key in ("outcome", "won", "score")}
        return self._observe(records), records["reward"].copy(), terminated, truncated, info

    def expert_action(self, agent: str = "champion") -> NDArray[np.int64]:
        """A built-in agent's choice in each game, whatever was played before. It is 0 where the next step resets."""
        return np.array(self._batch.call("expert", agent), np.int64)

    def state(self, index: int) -> PrivilegedState:
        """One game's true map. It is NOT for the policy."""
        return self._batch.state(index)

    def save_replay(self, path: FilePath, index: int) -> None:
        """Writes one game's episode so far, for ``fogwalk view``. It replaces only an earlier replay."""
        self._batch.save_replay(path, index)

    def render(self) -> Any:
        return tuple(self._batch.call("render", index) for index in range(self.num_envs)) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.engine.close()

    def _observe(self, records: Array) -> Observation:
        return {key: records[key] for key in self._layout.keys}

    def _packed(self, actions: ArrayLike) -> bytes:
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,):
            raise ValueError(f"The actions must have the shape ({self.num_envs},), not {numbers.shape}.")
        if numbers.dtype.kind not in "iu":
            raise self._layout.refusal(numbers.item(0))
        self._layout.checked(int(numbers.min()))
        self._layout.checked(int(numbers.max()))
        return numbers.astype(np.uint8).tobytes()
