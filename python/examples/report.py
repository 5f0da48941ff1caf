"""What both examples share: their command line, and their scores on the test split."""

import argparse
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np

TEST_MAPS = 500


def arguments(description: str | None, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the training run")
    parser.add_argument("--steps", type=int, default=steps, help=f"how many steps to train on (default {steps})")
    parser.add_argument("--serve", action="store_true", help="play the saved model, as an agent in a match")
    return parser.parse_args()


def evaluate(env_id: str, options: dict[str, Any], policy: Callable[[dict[str, Any]], Any]) -> None:
    """Prints the scores of a policy, which takes a batch of observations, beside baseline's on the same test maps."""
    envs = gym.make_vec(env_id, TEST_MAPS, split="test", **options)
    print(f"On {TEST_MAPS} test maps, where a lower score is better:")
    for name, choose in {"policy": policy, "baseline": lambda _: envs.expert_action("baseline")}.items():
        observation, _ = envs.reset(seed=0)
        scores, won = np.zeros((2, TEST_MAPS))
        playing = np.ones(TEST_MAPS, bool)
        while playing.any():
            observation, _, terminated, truncated, info = envs.step(choose(observation))
            # Each map counts once, though its game goes on to other maps.
            ended = playing & (terminated | truncated)
            if ended.any():
                scores[ended], won[ended] = info["score"][ended], info["won"][ended]
                playing &= ~ended
        print(f"{name:10}mean {scores.mean():6.1f}   median {np.median(scores):5.1f}   won {won.mean():.1%}")
    envs.close()
