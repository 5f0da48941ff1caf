"""Many games in one process, with one exchange for each batch."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from fogwalk._batch import METADATA, NEXT_EPISODE, WAIT, Batch, PrivilegedState
from fogwalk._engine import STEP
from fogwalk._layout import Layout, Observation
from fogwalk._options import FilePath, Options, one_of, whole

_MOST_ENVS = 65_536
Array = NDArray[Any]


class FogwalkVectorEnv(VectorEnv[Observation, ArrayLike, Array]):
    """Gives what ``SyncVectorEnv`` would over as many ``FogwalkEnv``, in each of its modes of resetting."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        world: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[Options],
    ) -> None:
        self.closed = True
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_ENVS)
        self.render_mode = one_of("render_mode", render_mode, None, *METADATA["render_modes"])
        modes = [mode.value for mode in AutoresetMode]
        self.autoreset_mode = AutoresetMode(
            one_of("autoreset_mode", getattr(autoreset_mode, "value", autoreset_mode), *modes)
        )
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self._limit = 0 if max_episode_steps is None else whole("max_episode_steps", max_episode_steps, 1, 2**31 - 1)
        self._batch = Batch(world, self.num_envs, **options)
        self.closed = False
        self._layout = Layout(self._batch.description, (self.num_envs,))
        self._over = np.zeros(self.num_envs, bool)
        self.single_observation_space = self._layout.observation_space
        self.single_action_space = Discrete(len(self._layout.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.action_names = self._layout.action_names
        self.memory_layers = self._layout.memory_layers

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``options`` replace the environment's own choice of maps and rules, until the next call of this."""
        seeds: Sequence[int | None]
        if isinstance(seed, Sequence):
            seeds = seed
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + index for index in range(self.num_envs)]
        options = {**(options or {})}
        mask = options.pop("reset_mask", None)
        if len(seeds) != self.num_envs or (mask is not None and np.shape(mask) != (self.num_envs,)):
            raise ValueError(
                f"A list of seeds, or a reset_mask, must have one entry for each of {self.num_envs} games."
            )
        observation, self._mask, _ = self._layout.unpack(self._batch.reset(seeds, options, mask))
        chosen = np.ones(self.num_envs, bool) if mask is None else np.array(mask, bool)
        self._over &= ~chosen
        return observation, {"action_mask": self._mask, "_action_mask": chosen}

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        self._batch.require_started()
        choices = self._checked(actions)
        if self.autoreset_mode is AutoresetMode.DISABLED and self._over.any():
            raise ResetNeeded(f"Game {self._over.argmax()} is over. Reset it with a reset_mask first.")
        choices |= self._over * np.uint8(NEXT_EPISODE)
        observation, info, (reward, terminated, truncated, outcome, won, score) = self._advance(choices)
        if np.count_nonzero(ended := terminated | truncated):
            info |= {"outcome": self._layout.outcomes.take(outcome), "won": won.copy(), "score": score.copy()}
            info |= {"_outcome": ended.copy(), "_won": ended.copy(), "_score": ended.copy()}
        if self._limit:
            truncated = truncated | (observation["steps"][:, 0] >= self._limit)
        self._over = terminated | truncated
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._over.any():
            observation, info = self._reset_at_once(observation, info)
        # Copies, since a view that is kept would keep the whole reply.
        return observation, reward.copy(), terminated.copy(), truncated.copy(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The last ``info["action_mask"]``, as booleans."""
        self._batch.require_started()
        return np.array(self._mask, bool)

    def expert_action(self, agent: str = "champion") -> NDArray[np.int64]:
        """A built-in agent's choice in each game, whatever was played before. It is 0 where the game is over."""
        return np.array(self._batch.expert_actions(agent), np.int64)

    def state(self, index: int) -> PrivilegedState:
        """One game's true map. It is NOT for the policy."""
        return self._batch.state(index)

    def save_replay(self, path: FilePath, index: int) -> None:
        """Writes one game's episode so far, for ``fogwalk view``. It replaces only an earlier replay."""
        self._batch.save_replay(path, index)

    def render(self) -> Any:
        mode = self.render_mode
        return tuple(self._batch.render(mode, index) for index in range(self.num_envs)) if mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def _advance(self, choices: NDArray[np.uint8]) -> tuple[Observation, dict[str, Any], tuple[Any, ...]]:
        observation, self._mask, results = self._layout.unpack(self._batch.exchange(STEP, choices.tobytes()))
        return observation, {"action_mask": self._mask, "_action_mask": np.ones(self.num_envs, bool)}, results

    def _reset_at_once(self, last: Observation, last_info: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
        over, self._over = self._over, np.zeros(self.num_envs, bool)
        final = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(over):
            final[index] = {key: of[index].copy() if of.ndim > 1 else of.item(index) for key, of in last.items()}
        last_info |= {"action_mask": last_info["action_mask"] * over[:, None], "_action_mask": over.copy()}
        observation, info, _ = self._advance(np.where(over, NEXT_EPISODE, WAIT).astype(np.uint8))
        info |= {"final_obs": final, "_final_obs": over, "final_info": last_info, "_final_info": over.copy()}
        return observation, info

    def _checked(self, actions: ArrayLike) -> NDArray[np.uint8]:
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,):
            raise ValueError(f"The actions must have the shape ({self.num_envs},), not {numbers.shape}.")
        if numbers.dtype.kind not in "iu":
            raise self._layout.refusal(numbers.item(0))
        self._layout.checked(numbers.item(numbers.argmin()))
        self._layout.checked(numbers.item(numbers.argmax()))
        return numbers.astype(np.uint8)
