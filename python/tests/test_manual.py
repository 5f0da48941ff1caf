"""Follows docs/researchers.md, with shorter training."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from conftest import DIST, ROOT

PAGE = (ROOT / "docs" / "researchers.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def test_the_code_prints_what_its_comments_say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code, scope = "".join(blocks("python")), {}
    exec(code, scope)
    scope["model"].env.close()
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)
    assert scope["imageio"].imread("worlds.png").shape == (512, 1536, 3)


def test_the_wheel_is_the_one_that_these_tests_installed():
    assert blocks("sh")[0].splitlines()[1:] == [
        "npm run wheel",
        *(f"pip install python/dist/{wheel.name}" for wheel in (ROOT / "python" / "dist").iterdir()),
    ]


@pytest.mark.skipif(os.name == "nt", reason="It needs a symbolic link, and a POSIX shell's quotes.")
def test_the_examples_learn_and_play_a_match(tmp_path):
    (tmp_path / "python").symlink_to(ROOT / "python")
    programs = {"python": [sys.executable], "fogwalk": ["node", DIST / "cli.cjs"]}
    path = {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}

    def run(line):
        program, *words = shlex.split(line)
        command = [*programs[program], *words, *(["--steps", "9600"] if program == "python" else [])]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | path, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr
        return done.stdout

    ppo, imitation, *_ = map(run, "".join(blocks("sh")[1:]).splitlines())
    # Play that has learnt nothing has medians of 500, and of thousands.
    for printed, bound in [(ppo, 200), (imitation, 130)]:
        assert float(re.search(r"policy .* median +(\S+)", printed)[1]) < bound
    assert '"failed"' not in (tmp_path / "results" / "results.jsonl").read_text()
