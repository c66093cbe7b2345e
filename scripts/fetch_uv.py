"""Installs uv from PyPI into .tools, with nothing but Python. The Makefile runs this if need be."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

# Debian's Python comes with neither pip nor ensurepip. pip can run straight from its wheel.
PIP_URL = (
    "https://files.pythonhosted.org/packages/81/58/"
    "267b69da183283de67d6f1567dca30b7725f556a5a96451a096e426097e4/pip-26.3.1-py3-none-any.whl"
)
PIP_SHA256 = "5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb"


def pip_arguments(scratch):
    if find_spec("pip"):
        return ["-m", "pip"]
    try:
        with urlopen(PIP_URL, timeout=60) as answer:
            data = answer.read()
    except OSError as error:
        sys.exit(f"Cannot reach PyPI ({error}). Check the network, or install uv yourself.")
    if hashlib.sha256(data).hexdigest() != PIP_SHA256:
        sys.exit("The download of pip is damaged. Try again, or install uv yourself.")
    wheel = Path(scratch, "pip.whl")
    wheel.write_bytes(data)
    return [str(wheel / "pip")]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        install = ["install", "--quiet", "--upgrade", "--only-binary=:all:", "--target=.tools"]
        quiet = {**os.environ, "PIP_ROOT_USER_ACTION": "ignore"}
        command = [sys.executable, *pip_arguments(scratch), *install, "uv"]
        sys.exit(subprocess.call(command, env=quiet))
