"""Filling in a PDF's form, so that it shows its values and can still be edited."""

import re
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject, TextStringObject

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.canvas.fonts import drawable
from omniio_langgraph.media.editing.pdf.marks import as_form, drawn

LETTER_WIDTH = 0.6  # of the size, on the wide side
LEGIBLE = 6  # points
_COLOURS = {"ground": "/BG", "border": "/BC"}
_READ_ONLY, _MULTILINE, _PUSH_BUTTON, _EDITABLE, _COMB = 1, 1 << 12, 1 << 16, 1 << 18, 1 << 24  # a field's flags
_REQUIRED, _RADIO = 2, 1 << 15
_YES, _NO = ("true", "yes", "on", "x", "1"), ("false", "no", "off", "", "0")


def fields_of(pdf: PdfWriter) -> dict[str, list[Any]]:
    """The widgets of each field, by its full name."""
    fields: dict[str, list[Any]] = {}
    for page in pdf.pages:
        for widget in (one.get_object() for one in page.annotations or ()):
            if isinstance(widget, dict) and widget.get("/Subtype") == "/Widget":
                name = ".".join(str(one["/T"]) for one in _lineage(widget)[::-1] if "/T" in one)
                fields.setdefault(name, []).append(widget)
    return fields


def described(widgets: list[Any]) -> dict[str, Any]:
    """A field's type, and whichever of its other facts it has."""
    kind, flags = _get(widgets[0], "/FT"), int(_get(widgets[0], "/Ff") or 0)
    button = "button" if flags & _PUSH_BUTTON else "radio" if flags & _RADIO else "tick box"
    text = "text of several lines" if flags & _MULTILINE else "text"
    about = {
        "label": _get(widgets[0], "/TU"),
        "type": {"/Btn": button, "/Ch": "choice", "/Sig": "signature"}.get(kind, text),
        "value": value_of(widgets[0]).removeprefix("/" if kind == "/Btn" else ""),
        "choices": [*_choices(widgets)],
        "most characters": _get(widgets[0], "/MaxLen"),
        "required": bool(flags & _REQUIRED),
        "read-only": bool(flags & _READ_ONLY),
    }
    return {name: fact for name, fact in about.items() if fact}


def value_of(widget: Any) -> str:
    value = _get(widget, "/V")
    if isinstance(value, StreamObject):
        return value.get_data().decode("utf-16" if value.get_data()[:2] == b"\xfe\xff" else "latin-1", "replace")
    return "signed" if isinstance(value, dict) else ", ".join(value) if isinstance(value, list) else str(value or "")


def state_of(widget: Any) -> str:
    """The value that ticks this button."""
    return next(iter(_choices([widget])))


def overwrite(pdf: PdfWriter, widget: Any, text: str) -> None:
    """Whatever the field allows, and with nothing left of its old value or look."""
    for one in _lineage(widget):
        for key in ("/V", "/DV", "/AP", "/AS"):
            one.pop(key, None)
    if _get(widget, "/FT") in ("/Tx", "/Ch"):
        next((one for one in _lineage(widget) if "/T" in one), widget)[NameObject("/V")] = TextStringObject(text)
        _draw(pdf, widget, drawable(text), 0)


def fill(pdf: PdfWriter, wanted: str, value: bool | str) -> bool:
    """Whether the value fits its field at a size that can be read."""
    if not (fields := fields_of(pdf)):
        raise MediaError("The PDF has no form fields. Use `stamp` to print words on it.")
    names = [wanted] if wanted in fields else [name for name in fields if name.rpartition(".")[2] == wanted]
    if len(names) != 1:
        raise MediaError(
            f"The form has no one field {wanted[:80]!r}. {suggestion(wanted, names or list(fields)[:200])}"
        )
    widgets, text = fields[names[0]], str(value).lower() if isinstance(value, bool) else value
    kind, flags, choices = _get(widgets[0], "/FT"), int(_get(widgets[0], "/Ff") or 0), _choices(widgets)
    if kind == "/Sig" or flags & _READ_ONLY or (kind == "/Btn" and flags & _PUSH_BUTTON):
        raise MediaError(f"The field {wanted!r} is a signature, a button or read-only, so it cannot be filled.")
    chosen = next(
        (stored for shown, stored in choices.items() if text.casefold() in (shown.casefold(), stored.casefold())), None
    )
    if kind == "/Btn" and chosen is None:
        is_ticked = text.lower() in _YES and len(choices) == 1
        chosen = next(iter(choices)) if is_ticked else "Off" if text.lower() in _NO else None
    if chosen is None and (kind == "/Btn" or (kind == "/Ch" and text and not flags & _EDITABLE)):
        raise MediaError(f"The field {wanted!r} cannot be {text[:60]!r}. {suggestion('', choices)}")
    if len(text) > int(_get(widgets[0], "/MaxLen") or len(text)):
        raise MediaError(f"The field {wanted!r} takes at most {_get(widgets[0], '/MaxLen')} characters.")
    form: Any = pdf.root_object.get("/AcroForm", DictionaryObject()).get_object()
    form.pop("/XFA", None)  # a second copy of the form, which Acrobat would show with its old values
    shown = next((shown for shown, stored in choices.items() if stored == chosen), text)
    if kind != "/Btn" and shown.isascii() and "/Fields" in form:
        pdf.update_page_form_field_values(None, {names[0]: shown}, auto_regenerate=None)
    for widget in widgets:
        field = next((one for one in _lineage(widget) if "/T" in one), widget)
        field[NameObject("/V")] = NameObject(f"/{chosen}") if kind == "/Btn" else TextStringObject(chosen or text)
        if kind == "/Btn":
            widget[NameObject("/AS")] = NameObject(f"/{chosen}" if chosen in _choices([widget]) else "/Off")
        elif not shown.isascii() or "/AP" not in widget or _overflows(widget, form, shown):
            _draw(pdf, widget, shown, _font_size(widget, form))
    width, height = _size(widgets[0])
    lines = max(1, height // (1.3 * LEGIBLE)) if flags & _MULTILINE else 1
    return kind == "/Btn" or len(shown) * LEGIBLE / 2 <= width * lines


def _draw(pdf: PdfWriter, widget: Any, text: str, size: float) -> None:
    """pypdf neither wraps nor shrinks a value, and has only the letters of the form's own font."""
    width, height = _size(widget)
    looks = _get(widget, "/MK") or {}
    wraps, align = bool(int(_get(widget, "/Ff") or 0) & _MULTILINE), int(_get(widget, "/Q") or 0)
    mark = {"text": text, "width": width, "height": height, "wraps": wraps, "align": align, "size": size}
    colours = {name: list(map(float, looks[key])) if key in looks else [] for name, key in _COLOURS.items()}
    widget[NameObject("/AP")] = DictionaryObject({NameObject("/N"): as_form(pdf, drawn([mark | colours], "field")[0])})


def _font_size(widget: Any, form: Any) -> float:
    """0 means that the text shrinks by itself."""
    size = re.search(r"(\d*\.?\d+)\s+Tf", str(_get(widget, "/DA") or form.get("/DA", "")))
    return float(size[1] if size else 0)


def _overflows(widget: Any, form: Any, text: str) -> bool:
    is_comb = int(_get(widget, "/Ff") or 0) & _COMB
    longest = max(map(len, text.splitlines()), default=0)
    return not is_comb and longest * _font_size(widget, form) * LETTER_WIDTH > _size(widget)[0]


def _size(widget: Any) -> tuple[float, float]:
    left, bottom, right, top = map(float, widget["/Rect"])
    return max(abs(right - left), 8), max(abs(top - bottom), 4)


def _choices(widgets: list[Any]) -> dict[str, str]:
    """What is stored, by what is shown."""
    if _get(widgets[0], "/FT") == "/Btn":
        looks = [widget["/AP"]["/N"] for widget in widgets if "/AP" in widget and "/N" in widget["/AP"]]
        return {state[1:]: state[1:] for look in looks for state in look if state != "/Off"} or {"Yes": "Yes"}
    options = (one.get_object() for one in _get(widgets[0], "/Opt") or ())
    return {str(one[-1]): str(one[0]) for one in (one if isinstance(one, list) else [one] for one in options)}


def _lineage(widget: Any) -> list[Any]:
    found = [widget]
    while "/Parent" in found[-1] and not any(found[-1]["/Parent"] is one for one in found):
        found.append(found[-1]["/Parent"])
    return found


def _get(widget: Any, key: str) -> Any:
    return next((one[key] for one in _lineage(widget) if key in one), None)
