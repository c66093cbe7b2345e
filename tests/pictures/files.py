"""Pictures and ZIPs as people send them."""

from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image


def photograph(seed, size=(400, 300)):
    """Smooth colours with no two areas alike."""
    small = Image.frombytes("RGB", (6, 6), Random(seed).randbytes(108))
    return small.resize(size, Image.Resampling.BICUBIC)


def saved(picture, kind="PNG", **details):
    file = BytesIO()
    picture.save(file, kind, **details)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def zipped(files):
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive.getvalue()


def photographs(names, first_seed=0):
    return {
        f"{name}.jpg": saved(photograph(seed), "JPEG")
        for seed, name in enumerate(names, first_seed)
    }
