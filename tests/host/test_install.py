"""Installs the working tree as a user would, and runs it far from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.loopback import BotProcess

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")  # `uv run` names itself there

pytestmark = pytest.mark.skipif(not UV, reason="needs uv")


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    source = tmp_path / "source"
    for package in ("assets", "bot", "cogs"):
        shutil.copytree(ROOT / package, source / package)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    return source


def wheel(source):
    call(UV, "build", "--wheel", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    call("git", "init", cwd=source)
    call("git", "add", ".", cwd=source)
    call("git", *identity, "commit", "--no-gpg-sign", "--no-verify", "-m", "All", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
async def test_an_installed_pelman_finds_its_assets_and_plays(server, solo, source, package):
    home = source.parent
    # The locked versions, with no development tools: uv already has them in its cache.
    export = ["export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes"]
    (home / "locked.txt").write_text(call(UV, *export, cwd=ROOT))
    call(UV, "venv", "--python", sys.executable, "venv", cwd=home)
    install = ["pip", "install", "--python", "venv", "--constraint", "locked.txt"]
    call(UV, *install, package(source), cwd=home)
    shutil.rmtree(source)

    pelman = home / "venv" / "bin" / "pelman"
    async with BotProcess(server, home / "work", command=[pelman, "run"]) as bot:
        await bot.start(timeout=60)
        await solo.deal()
        await solo.finish()
        assert await bot.stop() == 0
    for command, status, line in [("doctor", 0, "ok    assets"), ("demo", 1, "needs an extra")]:
        async with BotProcess(server, home / command, command=[pelman, command]) as other:
            other.spawn()
            assert await other.wait() == status
            assert line in other.output
