"""One game at a time."""

from typing import Any, SupportsIndex, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from fogwalk._batch import METADATA, Batch, PrivilegedState
from fogwalk._engine import STEP
from fogwalk._layout import Layout, Observation
from fogwalk._options import FilePath, Options, one_of


class FogwalkEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A fogwalk world. ``gymnasium.make`` wraps it, so reach the methods below through ``env.unwrapped``."""

    metadata = METADATA

    def __init__(self, world: str, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        # Gymnasium's own vectors write into their first environment's metadata.
        self.metadata = dict(METADATA)
        self.render_mode = one_of("render_mode", render_mode, None, *METADATA["render_modes"])
        self._batch = Batch(world, 1, **options)
        self._layout = Layout(self._batch.description)
        self._playing = False
        self.observation_space = self._layout.observation_space
        self.action_space = gymnasium.spaces.Discrete(len(self._layout.action_names))
        self.action_names = self._layout.action_names
        """The protocol's text for each action."""
        self.memory_layers = self._layout.memory_layers
        """The names along the first axis of the observation's ``memory``."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``options`` replace the environment's own choice of maps and rules, for this episode."""
        super().reset(seed=seed)
        observation, self._mask, _ = self._layout.unpack(self._batch.reset([seed], options))
        self._playing = True
        return observation, {"action_mask": self._mask}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._require_playing()
        reply = self._batch.exchange(STEP, self._layout.checked(action).to_bytes())
        observation, self._mask, (reward, terminated, truncated, outcome, won, score) = self._layout.unpack(reply)
        info = {"action_mask": self._mask}
        if terminated or truncated:
            self._playing = False
            info |= {"outcome": self._layout.outcomes[outcome], "won": won, "score": score}
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The last ``info["action_mask"]``, under the name and type that sb3-contrib's ``MaskablePPO`` asks for."""
        self._batch.require_started()
        return np.array(self._mask, bool)

    def expert_action(self, agent: str = "champion") -> int:
        """A built-in agent's choice in the present state, whatever was played before."""
        self._require_playing()
        return int(self._batch.expert_actions(agent)[0])

    def state(self) -> PrivilegedState:
        """The true map. It is NOT for the policy."""
        return self._batch.state(0)

    def save_replay(self, path: FilePath) -> None:
        """Writes the episode so far, for ``fogwalk view``. It replaces only an earlier replay."""
        self._batch.save_replay(path, 0)

    def render(self) -> Any:
        return self._batch.render(self.render_mode, 0) if self.render_mode else None

    def close(self) -> None:
        self._batch.close()

    def _require_playing(self) -> None:
        if not self._playing:
            raise ResetNeeded("No episode is going on. Call reset() first.")
