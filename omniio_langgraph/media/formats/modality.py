"""The paper's seven kinds of artefact."""

from typing import Literal, get_args

Modality = Literal["text", "image", "video", "audio", "document", "3d", "code"]
MODALITIES: tuple[Modality, ...] = get_args(Modality)
