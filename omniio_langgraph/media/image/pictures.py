"""Opening any picture as upright 8-bit sRGB, saving one, and finding its colours."""

import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pi_heif
from PIL import Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import hex_of, oklab_of

SVG_PIXELS = 2048  # a drawing has no size of its own; this fills a poster
JPEG_QUALITY = 92  # no ringing around lettering
PALETTE_SIZE = 8
USUAL_FRAME_MILLISECONDS = 100  # as browsers show a frame that states none

pi_heif.register_heif_opener()
if Image.MAX_IMAGE_PIXELS:  # Pillow's own guard would refuse a 200-megapixel phone photo that our limit admits
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, int(Limits().megapixels * 1e6))


def open_picture(path: Path | str, longest: int | None = None) -> Image.Image:
    """RGB, or RGBA where something is transparent. An animation gives its first frame. Never enlarges a photo."""
    path = Path(path)
    try:
        with _open(path, longest) as opened:
            if longest:
                opened.draft(None, (longest, longest))
            opened.load()
            picture = _to_srgb(_upright(opened))
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError) as error:
        cause = "it is not in a known format" if isinstance(error, UnidentifiedImageError) else str(error).rstrip(".")
        raise MediaError(f"{path.name} cannot be read as a picture: {cause}. Save it again as PNG or JPEG.") from None
    if longest:
        picture.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    picture.info = {}
    return picture


def open_frames(path: Path) -> Iterator[tuple[Image.Image, float]]:
    """Each frame of an animation or page of a TIFF as `open_picture` would give it, with its milliseconds."""
    try:
        with Image.open(path) as opened:
            for frame in ImageSequence.Iterator(opened):
                frame.load()
                picture = _to_srgb(_upright(frame))
                picture.info = {}
                yield picture, frame.info.get("duration", USUAL_FRAME_MILLISECONDS)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise MediaError(f"A frame of {path.name} cannot be read: {error}. Save it again.") from None


def plays_of(path: Path) -> int:
    """How often an animation plays, or 0 if it never stops. A GIF counts only its repeats."""
    with Image.open(path) as opened:
        loop: int | None = opened.info.get("loop")
        return 1 if loop is None else loop + (opened.format == "GIF" and loop > 0)


def flatten(picture: Image.Image, ground: str = "#ffffff") -> Image.Image:
    """RGB, with anything transparent laid on this colour."""
    if picture.mode != "RGBA":
        return picture.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture).convert("RGB")


def on_contrasting_ground(picture: Image.Image) -> Image.Image:
    """Transparency becomes a ground that the subject shows on, and a few pixels become as many as any model takes."""
    clear = picture.convert("RGBA")
    shades = clear.convert("L").histogram(clear.getchannel("A"))
    mostly_white = sum(shades[225:]) > 0.6 * sum(shades)
    ground = Image.new("RGB", (max(clear.width, 32), max(clear.height, 32)), "#404040" if mostly_white else "white")
    ground.paste(clear, mask=clear)
    return ground


def picture_bytes(picture: Image.Image) -> bytes:
    """For embedding in a page or document: JPEG, or PNG where there is transparency."""
    buffer = io.BytesIO()
    if picture.mode == "RGBA":
        picture.save(buffer, "PNG", compress_level=1)
    else:
        picture.save(buffer, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return buffer.getvalue()


def palette_of(image: Image.Image) -> list[str]:
    """The picture's distinct colours, those of its subject first."""
    from omniio_langgraph.media.image.subject import subject_box

    small = ImageOps.contain(image, (96, 96), Image.Resampling.BOX) if min(image.size) * 96 > max(image.size) else image
    pixels = np.asarray(small.convert("RGBA"), dtype=float)
    left, top, right, bottom = np.multiply(subject_box(image), small.size * 2).round().astype(int)
    emphasis = np.ones(pixels.shape[:2])
    emphasis[top:bottom, left:right] = 8
    weights, rgb = (emphasis * (pixels[..., 3] > 128)).ravel(), pixels[..., :3].reshape(-1, 3)
    lab = oklab_of(rgb) * [0.35, 1, 1]  # light and shade of one thing are one colour
    weights *= 1 + 25 * np.hypot(lab[:, 1], lab[:, 2])
    _, cell = np.unique(np.rint(lab / 0.02), axis=0, return_inverse=True)
    colours, floor = list[str](), weights.sum() * 0.004
    while len(colours) < PALETTE_SIZE and weights.sum() > floor:
        centre = lab[cell == np.bincount(cell, weights).argmax()].mean(axis=0)
        distance = np.linalg.norm(lab - centre, axis=1)
        colours.append(hex_of(np.average(rgb, axis=0, weights=weights * (distance < 0.03) + 1e-12)))
        weights = weights * (distance > 0.045)
    return colours


def _open(path: Path, longest: int | None) -> Image.Image:
    try:
        return Image.open(path)
    except UnidentifiedImageError:
        with path.open("rb") as file:
            if b"<svg" not in file.read(65536):
                raise
    from omniio_langgraph.media.canvas.typeset import typeset

    template = Path(__file__).with_name("svg.typ")
    try:
        pages = typeset(template, {"longest": longest or SVG_PIXELS}, files={"picture.svg": path})
    except MediaError as error:
        raise ValueError(str(error.__cause__)) from None
    return Image.open(io.BytesIO(pages[0]))


def _upright(picture: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(picture)
    except (ValueError, TypeError, SyntaxError):  # damaged metadata need not lose the pixels
        return picture.copy()


def _to_srgb(picture: Image.Image) -> Image.Image:
    if picture.mode in ("I", "F") or picture.mode.startswith("I;16"):
        return _from_deep_grey(picture)
    alpha = picture.convert("RGBA").getchannel("A") if picture.has_transparency_data else None
    profile = picture.info.get("icc_profile")
    if picture.mode not in ("RGB", "CMYK", "L"):
        picture = (picture.convert("RGBA") if alpha else picture).convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # with a broken profile, the plain numbers are the best guess
            source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            if "sRGB" not in ImageCms.getProfileDescription(source):
                picture = ImageCms.profileToProfile(picture, source, srgb, outputMode="RGB") or picture
    picture = picture.convert("RGB")
    if alpha and alpha.getextrema() != (255, 255):
        picture.putalpha(alpha)
    return picture


def _from_deep_grey(picture: Image.Image) -> Image.Image:
    """Instruments often fill only the low bits of a 16-bit file, which would then look black."""
    values = np.nan_to_num(np.asarray(picture, dtype=np.float32), posinf=0, neginf=0)
    peak = float(values.max())
    white = 65535 if 16384 <= peak <= 65535 else 1 if peak <= 1 else peak
    return Image.fromarray((values * (255 / white)).round().clip(0, 255).astype(np.uint8)).convert("RGB")
