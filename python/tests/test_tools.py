"""The environments under the real libraries that people use them with."""

import subprocess

import gymnasium as gym
import imageio_ffmpeg
import numpy as np
import pytest
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

torch.set_num_threads(1)
FLOOR, WALL = [255, 250, 236], [53, 66, 92]


def test_ppo_takes_an_id(world):
    model = PPO("MultiInputPolicy", f"fogwalk/{world.title()}-v0", n_steps=64, n_epochs=1).learn(64)
    assert model.predict(model.env.reset())[0][0] in model.action_space
    model.env.close()


def test_make_vec_env_takes_an_id_and_tiles_maps_of_all_sizes():
    envs = make_vec_env("fogwalk/Maze-v0", 4, seed=0)
    envs.reset()
    assert envs.render().shape == (1024, 1024, 3)
    envs.close()


def test_the_masks_are_where_maskable_ppo_asks_for_them():
    envs = make_vec_env("fogwalk/Vacuum-v0", 2, seed=0, env_kwargs={"size": 6})
    walls = envs.reset()["walls"]
    assert envs.has_attr("action_masks")
    assert np.array_equal(np.stack(envs.env_method("action_masks"))[:, :4], walls == 0)
    envs.close()


def test_maskable_ppo_breaks_no_rule():
    maskable = pytest.importorskip("sb3_contrib").MaskablePPO
    model = maskable("MultiInputPolicy", "fogwalk/Vacuum-v0", n_steps=256, n_epochs=1, seed=0)
    outcomes = set()
    model.learn(256, lambda scope, _: outcomes.add(scope["infos"][0].get("outcome")) or True)
    assert None in outcomes and len(outcomes) > 1 and "failed" not in outcomes
    model.env.close()


def test_the_picture_dims_what_has_not_been_sensed(house):
    env = house(render_mode="rgb_array")
    env.reset()
    # The house is one row of three cells, each 170 pixels wide. These pixels are near the corners of the last two.
    corners = ([336, 336], [175, 345])
    before = env.render()
    env.step(1)
    after = env.render()
    assert (after.shape, after.dtype) == ((512, 512, 3), np.uint8)
    assert after[corners].tolist() == [FLOOR, WALL]
    assert 0 < np.ptp(before[corners]) < np.ptp(after[corners]) / 3
    assert [23, 105, 214] in after[256, 171:341].tolist()


def test_a_large_map_is_drawn_around_the_agent(make):
    env = make("maze", size=601, family="perfect", render_mode="rgb_array")
    env.reset(seed=0)
    blueness = np.diff(env.render()[252:268, 252:268, ::2].astype(int))
    assert blueness.max() > 100


def test_record_video_films_across_episodes(world, tmp_path):
    env = gym.make(f"fogwalk/{world.title()}-v0", render_mode="rgb_array")
    with gym.wrappers.RecordVideo(env, tmp_path / "films", step_trigger=lambda step: step == 0, video_length=3) as env:
        for seed in range(3):
            env.reset(seed=seed)
            env.step(4)
    (film,) = (tmp_path / "films").iterdir()
    decode = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", film, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    frames = np.frombuffer(subprocess.run(decode, capture_output=True).stdout, np.uint8).reshape(-1, 512, 512, 3)
    assert not np.array_equal(frames[0], frames[-1])
