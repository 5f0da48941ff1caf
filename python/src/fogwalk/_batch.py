"""What the single and the vector environment share."""

import os
import secrets
from collections.abc import Sequence
from struct import pack
from typing import Any, Unpack

from gymnasium.error import ResetNeeded

from fogwalk._engine import RESET, Engine
from fogwalk._layout import Layout
from fogwalk._options import FilePath, Options, batch_options, one_of, whole
from fogwalk._state import PrivilegedState, state_from

# In place of a seed, as in src/gym/batch.ts.
_NEXT_EPISODE, _LEAVE = -1, -2
# The engine's numbers hold this many bits exactly.
_SEED_BITS = 53
# A reply that overflows the usual pipe passes in several turns. Linux rations wide pipes, so few games get none.
_MANY, _WIDE_PIPE = 256, 2**18


class Batch:
    """Some games in one engine."""

    def __init__(self, world: str, count: int, render_mode: str | None, **options: Unpack[Options]) -> None:
        one_of("render_mode", render_mode, None, "ansi")
        request = batch_options(count, **options)
        self.count = count
        self.started = False
        self.engine = Engine(_WIDE_PIPE) if count >= _MANY else Engine()
        try:
            self.layout = Layout(self.engine.call("open", world, request))
        except BaseException:
            self.engine.close()
            raise

    def reset(self, seeds: Sequence[int | None], chosen: Sequence[bool] | None = None) -> bytearray:
        if chosen is not None:
            self.require_started()
        numbers = [self._number(seed) if chosen is None or chosen[i] else _LEAVE for i, seed in enumerate(seeds)]
        reply = self.engine.exchange(RESET, pack(f"={self.count}d", *numbers))
        self.started = True
        return reply

    def _number(self, seed: int | None) -> int:
        if seed is None:
            return _NEXT_EPISODE if self.started else secrets.randbits(_SEED_BITS)
        return whole("seed", seed, 0, 2**128) % (1 << _SEED_BITS)

    def require_started(self) -> None:
        if not self.started:
            raise ResetNeeded("Call reset() first.")

    def call(self, method: str, *args: Any) -> Any:
        self.require_started()
        return self.engine.call(method, *args)

    def state(self, index: int) -> PrivilegedState:
        return state_from(self.call("state", whole("index", index, 0, self.count - 1)))

    def save_replay(self, path: FilePath, index: int) -> None:
        self.call("save", whole("index", index, 0, self.count - 1), os.path.abspath(path))
