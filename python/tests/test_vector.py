import fogwalk
import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("NextStep", {}),
        ("NextStep", {"memory": 3, "illegal_moves": "waste", "max_episode_steps": 7}),
        ("SameStep", {"memory": 3, "max_episode_steps": 9}),
    ],
)
def test_gives_what_gymnasiums_own_vector_does(make, world, mode, options):
    options = {"size": 5, **options, **({} if world == "dungeon" else {"settings": {"steps": 9}})}
    native = make(world, 3, autoreset_mode=mode, **options)
    reference = make(world, 3, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert isinstance(native, fogwalk.FogwalkVectorEnv)
    assert (native.observation_space, native.action_space) == (reference.observation_space, reference.action_space)
    assert native.metadata["autoreset_mode"] == reference.metadata["autoreset_mode"]
    native.action_space.seed(0)
    resets = {0: {"seed": 7}, 40: {}, 80: {"seed": [1, None, 1]}}
    endings = 0
    for turn in range(150):
        if turn in resets:
            assert data_equivalence(native.reset(**resets[turn]), reference.reset(**resets[turn]), exact=True)
        if turn == 120:
            both = (env.reset(options={"reset_mask": np.array([False, True, False])}) for env in (native, reference))
            assert data_equivalence(*(observation for observation, _ in both), exact=True)
        actions = native.action_space.sample()
        ours, theirs = native.step(actions), reference.step(actions)
        assert ours[0] in native.observation_space
        assert data_equivalence(ours, theirs, exact=True)
        assert np.array_equal(native.action_masks(), reference.call("action_masks"))
        endings += (ours[2] | ours[3]).sum()
    assert endings > 1


def test_without_autoreset_a_game_that_is_over_must_be_reset(make):
    envs = make("vacuum", 2, size=5, autoreset_mode=gym.vector.AutoresetMode.DISABLED)
    envs.reset(seed=0)
    over = envs.step([4, 5])[2]
    with pytest.raises(gym.error.ResetNeeded, match="Game 1 is over"):
        envs.step([4, 4])
    envs.reset(options={"reset_mask": over})
    assert envs.step([4, 4])[0]["steps"].tolist() == [[2], [1]]


def test_the_options_of_a_reset_hold_until_the_next(make):
    envs = make("dungeon", 2, size=5, max_episode_steps=1)
    envs.reset(seed=0)
    envs.reset(options={"size": 6, "reset_mask": np.array([False, True])})
    assert [envs.step([4, 4])[0]["rows"].tolist() for _ in range(3)] == [[[5], [6]]] * 3
    assert envs.reset()[0]["rows"].tolist() == [[5], [5]]


def test_earlier_results_stay_as_they_were(make):
    envs = make("vacuum", 1024, size=6, memory=9)
    observation, _ = envs.reset(seed=0)
    before = observation["memory"].copy()
    assert not np.array_equal(envs.step(np.full(1024, 1))[0]["memory"], before)
    assert np.array_equal(observation["memory"], before)


def test_has_an_expert_a_state_and_a_picture_for_each_game(make):
    envs, single = make("maze", 3, size=7, render_mode="ansi"), make("maze", size=7, render_mode="ansi")
    envs.reset(seed=10)
    single.reset(seed=12)
    for _ in range(3):
        actions = envs.expert_action()
        assert actions[2] == single.expert_action()
        envs.step(actions)
        single.step(actions[2])
    assert (envs.render()[2], envs.state(2).position) == (single.render(), single.state().position)


@pytest.mark.parametrize("actions", [[0], [0, 5], [0, -1], [0, 256], [0.0, 1.0], [[0, 1]]])
def test_refuses_bad_actions(make, actions):
    envs = make("maze", 2)
    envs.reset(seed=0)
    with pytest.raises(ValueError, match="action"):
        envs.step(actions)
