"""One game at a time."""

from typing import Any, SupportsIndex, Unpack

import gymnasium
from gymnasium.error import ResetNeeded

from fogwalk._batch import Batch
from fogwalk._engine import STEP
from fogwalk._layout import Observation
from fogwalk._options import FilePath, Options
from fogwalk._state import PrivilegedState


class FogwalkEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A fogwalk world. ``gymnasium.make`` wraps it, so reach the methods below through ``env.unwrapped``."""

    metadata = {"render_modes": ["ansi"], "render_fps": 10}  # noqa: RUF012 (Gymnasium declares it so)

    def __init__(self, world: str, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        self._batch = Batch(world, 1, render_mode, **options)
        self._layout = self._batch.layout
        self._playing = False
        self.render_mode = render_mode
        self.observation_space = self._layout.observation_space
        self.action_space = gymnasium.spaces.Discrete(len(self._layout.action_names))
        self.action_names = self._layout.action_names
        """The protocol's text for each action."""
        self.memory_layers = self._layout.memory_layers
        """The names along the first axis of the observation's ``memory``."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        observation, rest = self._layout.unpack(self._batch.reset([seed]))
        self._playing = True
        return observation, {"action_mask": rest[0]}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._require_playing()
        reply = self._batch.engine.exchange(STEP, self._layout.checked(action).to_bytes())
        observation, (mask, outcome, terminated, truncated, won, reward, score) = self._layout.unpack(reply)
        info = {"action_mask": mask}
        if terminated or truncated:
            self._playing = False
            info |= {"outcome": self._layout.outcomes[outcome], "won": won, "score": score}
        return observation, reward, terminated, truncated, info

    def expert_action(self, agent: str = "champion") -> int:
        """A built-in agent's choice in the present state, whatever was played before."""
        self._require_playing()
        return int(self._batch.call("expert", agent)[0])

    def state(self) -> PrivilegedState:
        """The true map. It is NOT for the policy."""
        return self._batch.state(0)

    def save_replay(self, path: FilePath) -> None:
        """Writes the episode so far, for ``fogwalk view``. It replaces only an earlier replay."""
        self._batch.save_replay(path, 0)

    def render(self) -> Any:
        return self._batch.call("render", 0) if self.render_mode else None

    def close(self) -> None:
        self._batch.engine.close()

    def _require_playing(self) -> None:
        if not self._playing:
            raise ResetNeeded("No episode is going on. Call reset() first.")
