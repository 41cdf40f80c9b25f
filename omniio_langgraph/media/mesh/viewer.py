"""A model for a web page, and a page that is all viewer. It is lit by the same lit balls as the renders."""

import base64
import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.pages.embedding import Picture, Recording, data_uri, embed_logo, picture_uri
from omniio_langgraph.media.canvas.pages.landing import address_of
from omniio_langgraph.media.canvas.pages.models import MODEL_SCRIPTS, MODEL_STYLES, Exhibit, model_markup
from omniio_langgraph.media.canvas.pages.page import TEMPLATES as PAGE_TEMPLATES
from omniio_langgraph.media.canvas.pages.page import render_page
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content.copy import Copy
from omniio_langgraph.media.mesh.camera import DISTANCE, HERO_PITCH, HERO_YAW, VIEWS, Camera, framed
from omniio_langgraph.media.mesh.labels import anchored, located
from omniio_langgraph.media.mesh.model import Array, Label, Model, Piece, length_text
from omniio_langgraph.media.mesh.render import render
from omniio_langgraph.media.mesh.stage import Stage, vertex_colours
from omniio_langgraph.media.mesh.studio import SHADOW_REACH, backdrop_colours, lit_ball

TEMPLATES = Path(__file__).with_name("templates")
VIEWER_TRIANGLES = 400_000  # about 12 MB of page, which a phone still opens
STILL_SIDE = 800
FILL = 0.82  # of the shorter side, that the sphere round the model takes
# Where the viewer may fly to show a hotspot.
OUTLOOKS = [(HERO_YAW + 45 * n, HERO_PITCH) for n in range(8)] + [(HERO_YAW, 65), (HERO_YAW, -55)]


def exhibit_of(
    stage: Stage,
    labels: Sequence[Label],
    name: str,
    home: tuple[float, float] | None = None,
    still: Stage | None = None,
) -> Exhibit:
    """`still` is the stage to picture, where the page opens with the model in another colour."""
    home = home or (HERO_YAW, HERO_PITCH)
    labels = [replace(label, part="") for label in anchored(stage, labels)]
    pictures = {"shadow": _lossless(stage.shadow)}
    pieces = sorted(stage.model.pieces, key=lambda p: (p.material.clear, float(np.ptp(p.vertices, axis=0).sum())))
    scene = {
        "pieces": [_piece(piece, stage, pictures) for piece in pieces],
        "pictures": pictures,
        "hotspots": _hotspots(stage, labels),
        "home": home,
        "fill": FILL,
        "distance": DISTANCE,
        "floor": stage.floor,
        "shadowReach": SHADOW_REACH,
        "pointRadius": stage.point_radius,
    }
    return Exhibit(scene, _still(still or stage, home), name, [(label.text, label.note) for label in labels])


def measured_facts(model: Model) -> dict[str, str]:
    counted = ("Triangles", model.triangles) if model.triangles else ("Points", model.points)
    return {"Size": length_text(*model.dimensions, unit=model.unit), counted[0]: f"{counted[1]:,}"}


def viewer_page(
    models: Sequence[tuple[Model, Exhibit]],
    theme: Theme,
    copy: Copy,
    logo: Image.Image | None = None,
    pictures: Sequence[Picture] = (),
    recordings: Sequence[Recording] = (),
) -> str:
    """Several models get a switch. A page with details or an action of its own is not given the mesh's figures."""
    if len({exhibit.name for _, exhibit in models}) < len(models):
        models = [(model, replace(one, name=f"{one.name}, {measured_facts(model)['Size']}")) for model, one in models]
    is_technical = not (copy.details or copy.action or copy.link)
    data = {
        "copy": copy,
        "link": address_of(copy.link),
        "eyebrow": copy.eyebrow or "3D model" * is_technical,
        "logo": logo and embed_logo(logo),
        "models": [(exhibit, measured_facts(model) if is_technical else {}) for model, exhibit in models],
        "model_markup": model_markup,
        "pictures": pictures,
        "recordings": recordings,
        "views": {name: VIEWS[name] for name in ("front", "side", "top")},
        "backdrop": backdrop_colours(theme),
    }
    return render_page(
        TEMPLATES / "viewer.html",
        data,
        theme,
        title=copy.headline,
        description=copy.subhead,
        styles=[*MODEL_STYLES, TEMPLATES / "viewer.css"],
        scripts=[PAGE_TEMPLATES / "controls.js"] * (len(models) > 1) + MODEL_SCRIPTS,
    )


def _still(stage: Stage, home: tuple[float, float]) -> str:
    """Framed as the script frames it. What differs between a black and a white ground is what shows through."""
    camera = Camera(*home, scale=FILL * STILL_SIDE / 2, centre=(STILL_SIDE / 2, STILL_SIDE / 2))
    grounds = (np.full((STILL_SIDE, STILL_SIDE, 3), shade, np.uint8) for shade in (0, 255))
    on_black, on_white = (render(stage, camera, ground, 1.5).astype(np.int16) for ground in grounds)
    fade = np.minimum((1 - np.abs(np.linspace(-1, 1, STILL_SIDE))) / 0.15, 1)  # or the frame would cut the shadow off
    pixels = (
        np.dstack([on_black, (255 - (on_white - on_black)[..., 1]) * fade * fade[:, None]])
        .clip(0, 255)
        .astype(np.uint8)
    )
    return picture_uri(Image.frombytes("RGBa", (STILL_SIDE, STILL_SIDE), pixels.tobytes()).convert("RGBA"))


def _piece(piece: Piece, stage: Stage, pictures: dict[str, str]) -> dict[str, Any]:
    """Adds the pictures that it needs, each once."""
    material = piece.material
    finish = np.clip([material.roughness, material.metallic], 0, 1).round(1).tolist()
    if (light := f"light {finish}") not in pictures:
        pictures[light] = _lossless(np.hstack(lit_ball(*finish)))
    texture, index = None, stage.model.pieces.index(piece)
    for number, (pixels, worn) in enumerate(stage.textures):
        if worn[index]:
            texture = f"texture {number}"
            pictures[texture] = pictures.get(texture) or picture_uri(Image.fromarray(pixels))
    return {
        "positions": _packed(piece.vertices.clip(-1, 1) * 32767, "<i2"),
        "normals": None if piece.normals is None else _packed(piece.normals * 32767, "<i2"),
        "colours": _packed(vertex_colours(piece).clip(0, 1) * 255, "u1"),
        "uv": base64.b64encode(piece.uv.astype("<f4").tobytes()).decode() if texture and piece.uv is not None else None,
        "faces": _packed(piece.faces, "<u4"),
        "light": light,
        "texture": texture,
        "opacity": material.opacity,
        "clear": material.clear,
    }


def _hotspots(stage: Stage, labels: Sequence[Label]) -> list[dict[str, Any]]:
    """Each with the outlook that shows it, and faces it most squarely without going far from home."""
    if not labels:
        return []
    cameras = framed([Camera(*angles) for angles in OUTLOOKS], stage.points, (0, 0, 300, 300))
    seen = np.array([[shown for *_, shown in located(stage, camera, labels)] for camera in cameras])
    towards, hotspots = np.array([camera.rotation[2] for camera in cameras]), []
    for label, shown in zip(labels, seen.T, strict=True):
        nearest = np.linalg.norm(stage.points.T - label.position, axis=1).argmin()
        merit = 10 * shown + towards @ (stage.normals[:, nearest] + label.position + 0.6 * towards[0])
        hotspots.append({"position": label.position, "outlook": OUTLOOKS[int(merit.argmax())]})
    return hotspots


def _lossless(pixels: Array) -> str:
    """For gradients that are shown enlarged, where compression would leave blocks."""
    Image.fromarray(pixels).save(data := io.BytesIO(), "PNG")
    return data_uri(data.getvalue(), "image/png")


def _packed(values: Array, dtype: str) -> str:
    return base64.b64encode(np.rint(values).astype(dtype).tobytes()).decode()
