"""What the single and the vector environment share."""

import json
import math
import os
import secrets
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from struct import pack
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from fogwalk._engine import PICTURE, RESET, Engine, EngineError
from fogwalk._options import FilePath, MapOptions, Options, encoding_options, map_options, merged, whole

METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}

# In place of an action, and in place of a seed, as in src/gym/batch.ts.
NEXT_EPISODE, WAIT = 255, 254
_NEXT_SEED, _LEAVE = -1, -2
# The engine's numbers hold this many bits exactly.
_SEED_BITS = 53
# A reply that overflows the usual pipe passes in several turns. Linux rations wide pipes, so few games get none.
_MANY, _WIDE_PIPE = 256, 2**18


@dataclass(frozen=True)
class PrivilegedState:
    """The true map. It is for critics, analysis and debugging, and NOT for the policy, which has none in a match."""

    map: str
    """The text of the map's file."""
    position: tuple[int, int]
    """The agent's row and column, from 0."""
    layers: dict[str, NDArray[np.int32]]
    """How much of each thing, such as ``wall`` or ``dirt``, is now in each cell."""


class Batch:
    """Some games in an engine. A deep copy shares the engine, and an unpickled one starts its own."""

    def __init__(self, world: str, count: int, **options: Unpack[Options]) -> None:
        self._world = world
        self._count = count
        self._options = merged({}, options, Options)
        self._started = False
        self._open({"pools": [map_options(self._options)], "games": []})

    def _open(self, snapshot: dict[str, Any]) -> None:
        encoding = encoding_options(self._options.get("memory"), self._options.get("illegal_moves", "fail"))
        self._join(Engine(_WIDE_PIPE) if self._count >= _MANY else Engine())
        try:
            self.description = self._call("open", self._world, encoding | {"count": self._count}, snapshot)
        except BaseException:
            self.close()
            raise

    def _join(self, engine: Engine) -> None:
        self._engine = engine
        self._number = engine.reserve()
        self._release = weakref.finalize(self, engine.release, self._number)

    def __deepcopy__(self, memo: object) -> "Batch":
        self._require_open()
        twin = object.__new__(Batch)
        vars(twin).update(vars(self))
        twin._join(self._engine)
        self._engine.copy(self._number, twin._number)
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        return self._world, self._count, self._options, self._started, self._call("snapshot")

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._world, self._count, self._options, self._started, snapshot = state
        self._open(snapshot)

    def close(self) -> None:
        self._release()

    def exchange(self, kind: int, body: bytes) -> bytearray:
        self._require_open()
        return self._engine.exchange(self._number, kind, body)

    def reset(
        self, seeds: Sequence[int | None], options: Mapping[str, Any] | None, chosen: Sequence[bool] | None = None
    ) -> bytearray:
        if chosen is not None:
            self.require_started()
        numbers = [self._seed(seed) if chosen is None or chosen[i] else _LEAVE for i, seed in enumerate(seeds)]
        maps = json.dumps(map_options(merged(self._options, options, MapOptions))) if options else ""
        reply = self.exchange(RESET, pack(f"={self._count}d", *numbers) + maps.encode())
        self._started = True
        return reply

    def require_started(self) -> None:
        if not self._started:
            raise ResetNeeded("Call reset() first.")

    def expert_actions(self, agent: str) -> Any:
        self.require_started()
        return self._call("expert", agent)

    def state(self, index: int) -> PrivilegedState:
        reply = self._call("state", self._game(index))
        layers = {name: np.zeros(reply["shape"], np.int32) for name in reply["layers"]}
        for name, pairs in reply["layers"].items():
            for cell, amount in pairs:
                layers[name].flat[cell] = amount
        return PrivilegedState(reply["map"], tuple(reply["position"]), layers)

    def save_replay(self, path: FilePath, index: int) -> None:
        self._call("save", self._game(index), os.path.abspath(path))

    def render(self, mode: str, index: int) -> Any:
        if mode == "ansi":
            return self._call("text", self._game(index))
        rgba = np.frombuffer(self.exchange(PICTURE, b"%d" % self._game(index)), np.uint8)
        side = math.isqrt(len(rgba) // 4)
        return rgba.reshape(side, side, 4)[..., :3].copy()

    def _seed(self, seed: int | None) -> int:
        if seed is None:
            return _NEXT_SEED if self._started else secrets.randbits(_SEED_BITS)
        return whole("seed", seed, 0, 2**128) % (1 << _SEED_BITS)

    def _game(self, index: int) -> int:
        self.require_started()
        return whole("index", index, 0, self._count - 1)

    def _call(self, method: str, *args: Any) -> Any:
        self._require_open()
        return self._engine.call(self._number, method, *args)

    def _require_open(self) -> None:
        if not self._release.alive:
            raise EngineError("The environment is closed.")
