"""Makes the face of a card from a picture of any kind and shape."""

from collections import Counter
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageEnhance, ImageFilter, ImageOps, ImageStat

SIZE = (250, 350)  # a card's shape, and as large as any board draws one

_WORKING_SIDE = 1200
_LEAST_KEPT = 0.45  # of a photograph's width or height, so that one of 3:2 fills the card
_MARGIN = 12
_WHITE, _GREY, _DARK = (255, 255, 255), (200, 204, 210), (43, 45, 49)


def card_face(picture: Image.Image) -> bytes:
    """An upright JPEG with no metadata. A photograph is cropped, and a drawing is kept whole."""
    picture = _upright_rgba(picture)
    alpha = picture.getchannel("A")
    if ImageStat.Stat(alpha).mean[0] < 250:
        cut_out = picture.crop(alpha.getbbox())
        face = _whole(cut_out, _DARK if _is_pale(cut_out) else _WHITE, _MARGIN)
    elif (background := _edge_colour(picture)) or _is_drawing(picture):
        face = _whole(picture, background or _GREY, 0)
    else:
        face = _cropped(_brightened(picture.convert("RGB")))
    face.info.clear()
    file = BytesIO()
    face.save(file, "JPEG", quality=88)
    return file.getvalue()


def _upright_rgba(picture: Image.Image) -> Image.Image:
    """The first frame, in sRGB and small enough to work on."""
    picture.draft(None, (2 * SIZE[1], 2 * SIZE[1]))
    ImageOps.exif_transpose(picture, in_place=True)
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # `convert` would make nearly all of 16-bit grey white
        picture = picture.convert("I").point(lambda level: level / 257).convert("L")
    if picture.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture = picture.reduce(max(1, max(picture.size) // _WORKING_SIDE))
    if profile:
        with suppress(ImageCms.PyCMSError):  # a profile that is damaged, or is one for grey
            srgb, mode = ImageCms.createProfile("sRGB"), picture.mode.replace("CMYK", "RGB")
            picture = (
                ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
                or picture
            )
    return picture.convert("RGBA")


def _is_drawing(picture: Image.Image) -> bool:
    """Whether a few exact colours cover most of it, as in a flag, a screenshot or pixel art."""
    sample = picture.resize((64, 64), Image.Resampling.NEAREST)
    counts = sorted(count for count, _ in sample.getcolors(64 * 64) or ())
    return sum(counts[-8:]) > 0.6 * sum(counts)


def _is_pale(cut_out: Image.Image) -> bool:
    """Whether nearly all of it would be lost on white."""
    levels = cut_out.convert("L").histogram(cut_out.getchannel("A").point(lambda a: a // 128))
    return sum(levels[215:]) > 0.8 * sum(levels)


def _edge_colour(picture: Image.Image) -> tuple[int, ...] | None:
    """The colour all around a drawing, if it has one."""
    sample = picture.resize((64, 64), Image.Resampling.NEAREST)
    edge = [pixel for i in range(64) for pixel in ((i, 0), (i, 63), (0, i), (63, i))]
    [(colour, count)] = Counter(map(sample.getpixel, edge)).most_common(1)
    return colour[:3] if isinstance(colour, tuple) and count > 0.6 * len(edge) else None


def _whole(picture: Image.Image, background: tuple[int, ...], margin: int) -> Image.Image:
    zoom = min((room - 2 * margin) / side for room, side in zip(SIZE, picture.size, strict=True))
    is_pixel_art = zoom >= 2 and picture.getcolors(64)
    size = max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))
    fitted = picture.resize(
        size, Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.LANCZOS
    )
    face = Image.new("RGB", SIZE, background)
    face.paste(fitted, _centred(fitted), fitted)
    return face


def _cropped(photograph: Image.Image) -> Image.Image:
    """What a very wide or tall photograph leaves of the card is filled with a blurred copy."""
    face = ImageOps.fit(photograph, SIZE, Image.Resampling.LANCZOS)
    wider = photograph.width / photograph.height / (SIZE[0] / SIZE[1])
    filled = min(wider, 1 / wider) / _LEAST_KEPT
    if filled > 0.85:  # narrow bands would look like a mistake
        return face
    across, down = (1, filled) if wider > 1 else (filled, 1)
    size = max(1, round(SIZE[0] * across)), max(1, round(SIZE[1] * down))
    middle = ImageOps.fit(photograph, size, Image.Resampling.LANCZOS)
    face = ImageEnhance.Brightness(face.filter(ImageFilter.GaussianBlur(24))).enhance(0.7)
    face.paste(middle, _centred(middle))
    return face


def _brightened(photograph: Image.Image) -> Image.Image:
    """On a small card, a dark photograph would look like any other dark one."""
    if ImageStat.Stat(photograph.convert("L")).mean[0] >= 45:
        return photograph
    return ImageOps.autocontrast(photograph, cutoff=(0, 0.5), preserve_tone=True)


def _centred(picture: Image.Image) -> tuple[int, int]:
    return (SIZE[0] - picture.width) // 2, (SIZE[1] - picture.height) // 2
