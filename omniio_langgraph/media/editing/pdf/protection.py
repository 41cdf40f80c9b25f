"""A PDF that opens with no password but limits what may be done to it, as many official forms do."""

import io
from typing import Any

from pypdf import PdfReader
from pypdf.constants import UserAccessPermissions as May

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing import operations as ops
from omniio_langgraph.media.editing import pdf_operations as pdf_ops


def check_allowed(original: PdfReader, edit: ops.Edit) -> None:
    enough = May.MODIFY
    if isinstance(edit, pdf_ops.Fill):
        enough = May.FILL_FORM_FIELDS | May.ADD_OR_MODIFY
    elif isinstance(edit, pdf_ops.Highlight):
        enough = May.ADD_OR_MODIFY
    elif isinstance(edit, pdf_ops.Merge | ops.Pages | pdf_ops.Split | pdf_ops.Rotate | pdf_ops.Booklet):
        enough |= May.ASSEMBLE_DOC
    if (allowed := original.user_access_permissions) is not None and not allowed & enough:
        raise MediaError("The PDF's protection does not allow that. Attach a copy with no protection.")


def protected_like(original: Any, pdf: Any) -> bytes:
    """With the same key, since its owner's password is not known. pypdf has no public way, so the result is checked."""
    pdf._encryption, pdf._file_identifiers = original._encryption, original.trailer.get("/ID")
    pdf._encrypt_entry = original.trailer["/Encrypt"].clone(pdf)
    pdf._add_object(pdf._encrypt_entry)
    pdf.write(packed := io.BytesIO())
    if not (written := PdfReader(packed)).is_encrypted or not written.decrypt(""):
        raise MediaError("The PDF's protection could not be kept. Attach a copy with no protection.")
    return packed.getvalue()
