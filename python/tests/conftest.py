import json
import os
import subprocess
from pathlib import Path

import fogwalk
import gymnasium as gym
import pytest

ROOT = Path(os.environ["FOGWALK_ROOT"])
DIST = ROOT / "dist"
HOUSE = "T\nMaxSteps = 6\nMaxBattery = 20\nRows = 1\nCols = 3\nD2W\n"


@pytest.fixture(params=["maze", "vacuum", "dungeon"])
def world(request):
    return request.param


@pytest.fixture
def make():
    """Makes an unwrapped environment, or a vector of `count`, which is closed when the test ends."""
    made = []

    def make(world, count=None, **options):
        name = f"fogwalk/{world.title()}-v0"
        made.append(gym.make(name, **options).unwrapped if count is None else gym.make_vec(name, count, **options))
        return made[-1]

    yield make
    for env in made:
        env.close()


@pytest.fixture
def house(make, tmp_path):
    """Makes an environment of one small house."""
    (tmp_path / "a.house").write_text(HOUSE)
    return lambda **options: make("vacuum", maps=[tmp_path / "a.house"], **options)


@pytest.fixture
def command(tmp_path):
    """Runs the fogwalk command in the test's folder."""

    def run(*args):
        words = ["node", DIST / "cli.cjs", *args]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture
def library():
    """Calls a JavaScript function with the library and some JSON, and gives what it returns."""

    def call(function, data):
        script = f"""
            import * as fogwalk from {json.dumps((DIST / "index.js").as_uri())};
            import {{ readFileSync }} from "node:fs";
            console.log(JSON.stringify(({function})(fogwalk, JSON.parse(readFileSync(0, "utf8")))));"""
        words = ["node", "--input-type=module", "--eval", script]
        return json.loads(subprocess.run(words, input=json.dumps(data), capture_output=True, text=True).stdout)

    return call


def pytest_sessionstart():
    assert "site" in Path(fogwalk.__file__).parts, "The tests are for the installed wheel: run npm run test:python."
