import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import fogwalk
import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import data_equivalence

WAYS = pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])


def play_on(env, steps):
    """What random play within the mask leads to, through the ends of episodes."""
    results = []
    for _ in range(steps):
        results.append(env.step(env.action_space.sample(env.unwrapped.action_masks().astype("int8"))))
        if any(results[-1][2:4]):
            results.append(env.reset())
    return [*results, env.unwrapped.expert_action("baseline"), env.unwrapped.state().map]


@WAYS
def test_a_copy_in_mid_episode_has_the_same_future_and_disturbs_nothing(world, duplicate):
    with gym.make(f"fogwalk/{world.title()}-v0", size=6, memory=5, max_episode_steps=30) as env:
        env.reset(seed=1, options={"split": "test"})
        env.action_space.seed(1)
        play_on(env, 5)
        with duplicate(env) as twin:
            future = play_on(twin, 100)
        assert data_equivalence(play_on(env, 100), future, exact=True)


@WAYS
def test_a_vector_is_copied_too(make, duplicate):
    envs = make("dungeon", 8, size=5, memory=3)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(20):
        envs.step(envs.action_space.sample())
    twins = duplicate(envs)
    for _ in range(50):
        assert data_equivalence(*(each.step(each.action_space.sample()) for each in (envs, twins)), exact=True)
    twins.close()


def test_a_pickle_needs_none_of_the_map_files(house, tmp_path):
    stored = pickle.dumps(house())
    (tmp_path / "a.house").unlink()
    with pickle.loads(stored) as env:
        env.reset()
        assert env.step(1)[0]["dirt"] == 2


def test_copies_share_a_process_which_ends_with_the_last(make):
    env = make("maze", size=7)
    env.reset(seed=0)
    env.action_space.seed(0)
    twins = [copy.deepcopy(env) for _ in range(4)]
    (process,) = {each._batch._engine._process for each in (env, *twins)}
    env.close()
    with pytest.raises(fogwalk.EngineError, match="closed"):
        env.step(0)
    with ThreadPoolExecutor() as threads:
        first, *others = threads.map(play_on, twins, [200] * 4)
    assert all(data_equivalence(first, other, exact=True) for other in others)
    twins.clear()
    assert process.wait(20) is not None
