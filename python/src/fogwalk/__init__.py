"""Gymnasium environments for agents that cannot see the map.

Importing this registers ``fogwalk/Maze-v0``, ``fogwalk/Vacuum-v0`` and ``fogwalk/Dungeon-v0``.
"""

import gymnasium

from fogwalk._batch import PrivilegedState
from fogwalk._engine import EngineError
from fogwalk._env import FogwalkEnv
from fogwalk._serve import serve
from fogwalk._vector import FogwalkVectorEnv

__all__ = ["EngineError", "FogwalkEnv", "FogwalkVectorEnv", "PrivilegedState", "serve"]

for _world in ("maze", "vacuum", "dungeon"):
    gymnasium.register(
        f"fogwalk/{_world.title()}-v0",
        entry_point="fogwalk:FogwalkEnv",
        vector_entry_point="fogwalk:FogwalkVectorEnv",
        kwargs={"world": _world},
    )
