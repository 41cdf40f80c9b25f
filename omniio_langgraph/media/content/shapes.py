"""A 3D model described as parts."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from omniio_langgraph.media.content.base import Content

MOST_PARTS = 400  # enough for a molecule's atoms and bonds
FARTHEST = 1e6  # beyond this, small parts vanish in a GLB's single-precision numbers
Number = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Triple = Annotated[list[Number], Field(min_length=3, max_length=3)]

# For shapes that are drawn through points: the fewest of them, and what each holds.
_DRAWN = {"lathe": (2, ["radius", "y"]), "extrusion": (3, ["x", "y"]), "tube": (2, ["x", "y", "z"])}
_ONLY_FOR = {
    "corner_radius": ("box", "extrusion"),
    "corner_chamfer": ("box", "extrusion"),
    "chamfer": ("box", "cylinder", "slot"),
    "text": ("text",),
    "counterbore": ("hole",),
    "countersink": ("hole",),
}
_RIVALS = (
    ("corner_radius", "corner_chamfer"),
    ("rounding", "chamfer"),
    ("smooth", "corner_radius"),
    ("smooth", "corner_chamfer"),
    ("counterbore", "countersink"),
)


class Part(Content):
    name: str = Field("", description="A noun, different for each part.")
    shape: Literal[
        "box", "sphere", "cylinder", "cone", "capsule", "torus", "lathe", "extrusion", "tube", "hole", "slot", "text"
    ]
    size: Triple = Field([1, 1, 1], description="Whole width, height and depth. An extrusion uses only the depth.")
    points: list[list[Number]] = Field(
        [],
        max_length=500,
        description="Lathe: [radius, y] each. Extrusion: [x, y] or [x, y, corner radius]. Tube: [x, y, z]. Else empty.",
    )
    text: str = Field("", max_length=80, description="The words of a `text`: capitals are as high as its `size`.")
    smooth: bool = Field(False, description="Curve through the points. Give a point twice to keep its corner.")
    radius: Number = Field(0, ge=0, description="A tube's radius. Else 0.")
    rounding: Number = Field(0, ge=0, description="The radius of a box's or cylinder's edges.")
    corner_radius: Number = Field(0, ge=0, description="Rounds a box's four upright edges, or an extrusion's outline.")
    chamfer: Number = Field(0, ge=0, description="Bevels the top and bottom edges of a box, cylinder or slot.")
    corner_chamfer: Number = Field(0, ge=0, description="Cuts off the corners that `corner_radius` would round.")
    counterbore: list[Number] = Field([], max_length=2, description="A hole's: [diameter, depth]. Else empty.")
    countersink: Number = Field(0, ge=0, description="The diameter of a hole's 90-degree countersink.")
    scale: Triple = Field([1, 1, 1], description="Stretches the shape along its own axes.")
    rotation: Triple = Field([0, 0, 0], description="Degrees about X, then Y, then Z.")
    position: Triple = Field([0, 0, 0], description="Where the shape's origin goes.")
    grid: list[Annotated[int, Field(ge=1, le=200)]] = Field(
        [1, 1, 1], min_length=3, max_length=3, description="How many along X, Y and Z, centred on `position`."
    )
    spacing: Triple = Field([0, 0, 0], description="Between the centres of those in the grid.")
    mirrored: bool = Field(False, description="Add its mirror image across x = 0.")
    copies: int = Field(1, ge=1, le=64, description="How many stand evenly round the model's Y axis.")
    operation: Literal["add", "join", "subtract", "intersect"] = "add"
    targets: list[str] = Field(
        [], description="The earlier parts that this one cuts or joins. Empty for the last solid."
    )
    colour: str = Field("", description="A hex code. On a cutter it paints the cut; empty keeps the target's.")
    finish: Literal["matte", "satin", "gloss", "metal", "glass"] = "satin"
    pattern: Literal["plain", "speckled", "mottled", "wood", "woven"] = "plain"
    label: str = Field("", description="One to three words, only on parts worth pointing out.")
    note: str = Field("", description="One short sentence that explains a labelled part.")

    @model_validator(mode="after")
    def _has_its_measurements(self) -> Self:
        if self.shape in _DRAWN:
            fewest, columns = _DRAWN[self.shape]
            lengths = (2, 3) if self.shape == "extrusion" else (len(columns),)
            if len({tuple(p) for p in self.points}) < fewest or any(len(p) not in lengths for p in self.points):
                raise ValueError(
                    f"a {self.shape} needs {fewest} or more different `points`, each [{', '.join(columns)}]"
                )
        if self.shape == "tube" and not self.radius:
            raise ValueError("a tube needs a `radius`")
        used = {"lathe": [], "tube": [], "extrusion": self.size[2:]}.get(self.shape, self.size)
        if min([*used, *self.scale]) <= 0:
            raise ValueError("`size` and `scale` must be more than 0")
        return self

    @model_validator(mode="after")
    def _can_be_machined(self) -> Self:
        for name, shapes in _ONLY_FOR.items():
            if getattr(self, name) and self.shape not in shapes:
                raise ValueError(f"`{name}` is for a {' or '.join(shapes)}, not a {self.shape}")
        for first, second in _RIVALS:
            if getattr(self, first) and getattr(self, second):
                raise ValueError(f"give `{first}` or `{second}`, not both")
        if any(count > 1 and not gap for count, gap in zip(self.grid, self.spacing, strict=True)):
            raise ValueError("`grid` needs a `spacing` along each axis that has more than one")
        width, height, depth = self.size
        if self.chamfer >= min(width, depth) / 2 or self.chamfer > height / 2:
            raise ValueError("`chamfer` must be under half of the shape's least size")
        if self.counterbore and not (self.counterbore[0] > width and 0 < [*self.counterbore, 0][1] < height):
            raise ValueError("`counterbore` is [diameter, depth], wider and shallower than the hole")
        if self.countersink and not width < self.countersink <= width + 2 * height:
            raise ValueError("`countersink` is a diameter, wider than the hole, whose cone must end within it")
        return self


class Shapes(Content):
    """Y is up, and the front faces +Z."""

    title: str = ""
    unit: Literal["mm", "cm", "m", "in", "ft", "none"] = Field("none", description="none if it has no real size.")
    parts: list[Part] = Field(min_length=1, max_length=MOST_PARTS)
