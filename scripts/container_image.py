"""Builds the Dockerfile with buildah, on a base made by debootstrap: no engine and no registry."""

import json
import os
import shutil
import ssl
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
BASE_FILES = ROOT / ".tools" / "container-base"  # kept, because it takes minutes to make
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


class Image:
    """Everything that buildah stores goes into `scratch`."""

    def __init__(self, scratch):
        storage = ["--root", scratch / "storage", "--runroot", scratch / "run"]
        self._buildah = ["buildah", *storage, "--storage-driver", "vfs"]
        self._add_base()
        self._call(
            *["build", "--format=docker", "--isolation=chroot", "--pull-never", "--tag=pelman"],
            *["--build-arg", "BASE=localhost/base", ROOT],
        )
        details = json.loads(self._call("inspect", "--type=image", "pelman"))
        self.config = details["Docker"]["config"]
        self._with_volume = self._call("from", "--pull-never", "pelman")
        # buildah puts the image's VOLUME on top of a bind mount, where Docker does the reverse.
        self._with_mount = self._call("from", "--pull-never", "pelman")
        self._call("config", "--volume=/data-", self._with_mount)

    def command(self, *arguments, env, data=None, mode="rw"):
        """Runs `arguments` as the image's user. /data is the folder `data`, or else a volume."""
        run = ["run", "--isolation=chroot", "--cap-drop=all"]
        settings = [f"--env={name}={value}" for name, value in env.items()]
        where = [f"--volume={data}:/data:{mode}", self._with_mount] if data else [self._with_volume]
        return [*self._buildah, *run, *settings, *where, "--", *arguments]

    def _add_base(self):
        if not BASE_FILES.exists():
            partial = BASE_FILES.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(parents=True)
            packages = "--include=python3,python3-pip,ca-certificates"
            debootstrap = ["debootstrap", "--variant=minbase", packages, "bookworm", partial]
            subprocess.run(debootstrap, check=True, stdout=subprocess.DEVNULL)
            partial.rename(BASE_FILES)
        base = self._call("from", "scratch")
        self._call("add", base, BASE_FILES, "/")
        # Trust what this machine trusts, so that the build works behind a proxy too.
        self._call(
            "add", base, ssl.get_default_verify_paths().cafile or _CERTIFICATES, _CERTIFICATES
        )
        trust = [f"--env={name}={_CERTIFICATES}" for name in ("SSL_CERT_FILE", "PIP_CERT")]
        self._call("config", f"--env=PATH=/usr/sbin:{os.defpath}", *trust, base)
        self._call("commit", "--rm", base, "base")

    def _call(self, *arguments):
        done = subprocess.run([*self._buildah, *arguments], capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"buildah {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout.strip()
