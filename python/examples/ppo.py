"""Stable-Baselines3's PPO learns to search small mazes. Run it to train, or with --serve to play."""

import sys
from pathlib import Path
from typing import Any

import fogwalk
import gymnasium as gym
import numpy as np
import report
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv

ENV = "fogwalk/Maze-v0"
MEMORY = 5
# These have a wall all round. Where a maze wraps, walking straight on would earn the bonus for ever.
OPTIONS = {"family": "perfect", "size": 11, "settings": {"steps": 250}, "memory": MEMORY}
OUT = Path("ppo-run")


def features(observation: dict[str, Any]) -> np.ndarray:
    visits, walls, _ = observation["memory"]
    relative = np.clip(visits.astype(int) - visits[MEMORY // 2, MEMORY // 2], -2, 2)
    return np.stack([(visits == 0) & (walls == 0), relative * (visits > 0), walls], dtype=np.float32).ravel()


class ExplorationBonus(gym.Wrapper[Any, Any, Any, Any]):
    """A count-based reward, 1/√n for the nth visit to a cell, since the treasure alone is too rare to learn from."""

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, _, terminated, truncated, info = super().step(action)
        moved = not observation["wall"] and self.unwrapped.action_names[action] != "B"
        visits = int(observation["memory"][0, MEMORY // 2, MEMORY // 2])
        return observation, 1 / visits**0.5 if moved else 0.0, terminated, truncated, info


def make_env() -> gym.Env[Any, Any]:
    space = gym.spaces.Box(-2, 2, (3 * MEMORY**2,))
    return gym.wrappers.TransformObservation(ExplorationBonus(gym.make(ENV, **OPTIONS)), features, space)


def policy_of(model: PPO) -> report.Policy:
    return lambda observation, _info: int(model.predict(features(observation))[0])


if __name__ == "__main__":
    torch.set_num_threads(1)
    if "--serve" in sys.argv:
        fogwalk.serve(policy_of(PPO.load(OUT / "model")), memory=MEMORY, on_start=torch.manual_seed)
    else:
        envs = DummyVecEnv([make_env] * 16)
        model = PPO("MlpPolicy", envs, 2e-3, n_steps=128, batch_size=256, n_epochs=4, gamma=0.7, ent_coef=0.01, seed=0)
        OUT.mkdir(exist_ok=True)
        model.learn(150_000).save(OUT / "model")
        envs.close()
        report.evaluate(ENV, OPTIONS, policy_of(model))
        report.match(ENV, OPTIONS, OUT, __file__)
