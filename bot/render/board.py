"""The picture of a table."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.game.view import View
from bot.render.fonts import font
from bot.render.themes import Theme


def draw_board(view: View, theme: Theme = Theme.CLASSIC) -> bytes:
    """The table as a PNG. Equal views give equal bytes, from any thread."""
    image = Image.new("P", (view.spread.width, view.spread.height), "darkgreen")
    pen = ImageDraw.Draw(image)
    faces = dict(view.face_up)
    for spot in view.spread.spots:
        if spot.label in faces or spot.label in view.face_down:
            box = (spot.x - 50, spot.y - 70, spot.x + 50, spot.y + 70)
            pen.rectangle(box, "white" if spot.label in faces else "skyblue")
            text = str(faces.get(spot.label, spot.label))
            pen.text((spot.x, spot.y), text, "black", font(40), "mm")
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()
