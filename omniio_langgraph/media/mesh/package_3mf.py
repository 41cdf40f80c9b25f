"""Writing 3MF, with each part's name and colour."""

import io
import zipfile
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader

from omniio_langgraph.media.canvas.colour import hex_of
from omniio_langgraph.media.mesh.materials import surface_colours
from omniio_langgraph.media.mesh.model import Model, Piece
from omniio_langgraph.media.mesh.topology import solidity, weld

UNITS = {"micron": "µm", "millimeter": "mm", "centimeter": "cm", "meter": "m", "inch": "in", "foot": "ft"}
MEMBERS = {"[Content_Types].xml": "3mf_types.xml", "_rels/.rels": "3mf_links.xml", "3D/3dmodel.model": "3mf_model.xml"}
UNPAINTED = np.full((1, 3), 0.8)
_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True)


def package_bytes(model: Model) -> bytes:
    paints = [surface_colours(piece) for piece in model.pieces]
    # Slicers want each object to be a solid, so parts that are closed only together become one object.
    apart = all(solidity([piece]).watertight for piece in model.pieces) or not solidity(model.pieces).watertight
    groups = [[index] for index in range(len(paints))] if apart else [list(range(len(paints)))]
    data = {
        "unit": {short: name for name, short in UNITS.items()}[model.unit or "mm"],
        "colours": [hex_of(255 * (UNPAINTED if each is None else each).mean(0)).upper() for each in paints],
        "painted": any(each is not None for each in paints),
        "objects": [_object([model.pieces[index] for index in group], group) for group in groups],
    }
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as package:
        for member, template in MEMBERS.items():
            package.writestr(
                zipfile.ZipInfo(member), _TEMPLATES.get_template(template).render(data), zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


def _object(pieces: list[Piece], colours: list[int]) -> dict[str, object]:
    vertices, faces = weld(pieces)
    rows = np.c_[faces, np.repeat(colours, [len(piece.faces) for piece in pieces])]
    whole = (faces != np.roll(faces, 1, 1)).all(1)
    name = "".join(filter(str.isprintable, pieces[0].name))
    return {"name": name, "colour": colours[0], "vertices": vertices.round(7).tolist(), "faces": rows[whole].tolist()}
