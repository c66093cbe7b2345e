"""Errors that the host can fix, and their messages."""

import errno
import os
from pathlib import Path


class Problem(Exception):
    """The message is one line for the host, with the cause and the fix."""


class Unreachable(Problem):
    """Discord did not answer, or failed. Trying again later may work."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. Check the network and PELMAN_API_URL, or try again later.")
        self.cause = cause


def unwritable(folder: Path, error: OSError) -> Problem:
    if error.errno == errno.EROFS:
        fix = "Mount it for writing (without :ro)"
    elif isinstance(error, PermissionError) and hasattr(os, "getuid"):
        user = os.getuid()
        fix = f"Give it to user {user} (chown -R {user} on the folder, or on the one mounted there)"
    else:
        fix = "Check that it is a folder with free space"
    return Problem(
        f"Cannot write to {folder} ({error.strerror}). {fix},"
        " or set PELMAN_DATABASE to a file elsewhere."
    )
