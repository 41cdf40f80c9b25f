"""Logos, photos, and paper as a phone sees it."""

from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageDraw, ImageFilter, ImageFont


def font(size: float, weight: int = 400) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(str(files("fontpkg_arimo") / "files" / "Arimo[wght].ttf"), size)
    face.set_variation_by_axes([weight])
    return face


def logo(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """With the uneven clear margin that an export leaves."""
    sheet = Image.new("RGBA", (980, 400))
    sheet.paste(drawn_logo(recipe), (30, 40))
    sheet.save(path)


def drawn_logo(brand: dict[str, Any]) -> Image.Image:
    (plate, accent), lines = brand["colours"], brand["logo"].split(" / ")
    picture = Image.new("RGBA", (1800, 600))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((0, 0, 1799, 599), 70, plate)
    draw.regular_polygon((310, 300, 215), 3 + len(brand["logo"]) % 5, 15, accent)
    draw.ellipse((235, 225, 385, 375), plate)
    size = min(230, 1130 * 100 / font(100, 700).getlength(lines[0]))
    draw.text((580, 330), lines[0], "white", font(size, 700), anchor="ls")
    draw.text((585, 470), lines[1], accent, font(105, 600), anchor="ls")
    return picture.resize((900, 300), Image.Resampling.LANCZOS)


def photo(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """One of scikit-image's samples, which are CC0 or in the public domain, as a phone would have saved it."""
    found = next(file for file in (files("skimage") / "data").iterdir() if file.name.startswith(f"{recipe['photo']}."))
    with found.open("rb") as file:
        picture = Image.open(file).convert("RGB")
    picture = picture.resize((1500, 1500 * picture.height // picture.width), Image.Resampling.LANCZOS)
    tags = Image.Exif()
    tags[ExifTags.IFD.GPSInfo] = {1: "N", 2: (51.0, 27.0, 12.0), 3: "W", 4: (2.0, 35.0, 30.0)}
    if recipe.get("sideways"):
        picture, tags[ExifTags.Base.Orientation] = picture.transpose(Image.Transpose.ROTATE_90), 6
    picture.save(path, "JPEG", quality=92, exif=tags)


def scan(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """A till receipt. What follows a bar stands at the right."""
    lines = recipe["scan"]
    paper = Image.new("RGB", (620, 120 + 52 * len(lines)), "#f4f1e8")
    draw = ImageDraw.Draw(paper)
    for number, line in enumerate(lines):
        left, _, right = line.partition(" | ")
        face = font(28 if number else 34, 400 if number else 700)
        draw.text((40, 60 + 52 * number), left, "#33333b", face)
        draw.text((580, 60 + 52 * number), right, "#33333b", face, anchor="ra")
    table = Image.new("RGB", (paper.width + 140, paper.height + 140), "#6b5644")
    table.paste(paper, (70, 70))
    photographed(table, chance, tilt=4, ground="#6b5644").save(path, quality=70)


def photographed(picture: Image.Image, chance: Random, tilt: float, ground: str) -> Image.Image:
    askew = picture.convert("RGB").rotate(chance.uniform(-tilt, tilt), Image.Resampling.BICUBIC, fillcolor=ground)
    light = np.linspace(1, 0.86, picture.width)[None, :, None]
    grain = np.random.default_rng(chance.getrandbits(32)).normal(0, 4, (picture.height, picture.width, 1))
    pixels = np.asarray(askew.filter(ImageFilter.GaussianBlur(0.6))) * light + grain
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
