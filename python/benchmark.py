"""Steps a second, with random actions and resets included, beside FrozenLake's in the same run."""

import time
from collections.abc import Callable
from typing import Any

import fogwalk  # noqa: F401 (it registers the environments)
import gymnasium as gym

REFERENCE = "FrozenLake-v1"
IDS = [REFERENCE, "fogwalk/Maze-v0", "fogwalk/Vacuum-v0", "fogwalk/Dungeon-v0"]
GAMES = 1024
ROUNDS = 40
SECONDS = 0.1


def single(env: gym.Env[Any, Any]) -> int:
    for _ in range(100):
        _, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if terminated or truncated:
            env.reset()
    return 100


def vector(envs: gym.vector.VectorEnv[Any, Any, Any]) -> int:
    envs.step(envs.action_space.sample())
    return GAMES


def compare(title: str, goal: str, envs: dict[str, Any], advance: Callable[[Any], int]) -> None:
    """The environments take turns, and the fastest round of each counts."""
    best = dict.fromkeys(envs, 0.0)
    first_reset = {}
    for name, env in envs.items():
        start = time.perf_counter()
        env.reset(seed=0)
        first_reset[name] = time.perf_counter() - start
    for _ in range(ROUNDS):
        for name, env in envs.items():
            steps, start = 0, time.perf_counter()
            while time.perf_counter() - start < SECONDS:
                steps += advance(env)
            best[name] = max(best[name], steps / (time.perf_counter() - start))
    print(f"{title} (goal: {goal})")
    for name, env in envs.items():
        ratio = best[name] / best[REFERENCE]
        print(f"  {name:20}{best[name]:12,.0f} steps/s {ratio:7.2f}x   first reset {first_reset[name]:.2f} s")
        env.close()


if __name__ == "__main__":
    compare(f"{GAMES:,} games", "100x", {name: gym.make_vec(name, GAMES) for name in IDS}, vector)
    compare("One game", "0.33x", {name: gym.make(name) for name in IDS}, single)
