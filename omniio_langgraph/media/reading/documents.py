"""Choosing the reader for a document that is not a PDF."""

import re
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.formats.sniff import FileKind
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.text.decoding import TERMINAL_CODE, is_unicode, read_text

_FENCED = re.compile(r"\A(\s*)```[\w-]* *(\n.*\n)```\s*\Z", re.DOTALL)  # as data is copied out of a chat


def read_document(path: Path, name: str, kind: FileKind, reading: Reading, encoding: str | None = None) -> None:
    try:
        if kind.format in ("docx", "pptx", "xlsx"):
            _read_office(path, kind.format, reading)
            return
        if kind.format in ("odt", "ods", "odp", "xls", "epub", "rtf"):
            _read_other_suite(path, kind.format, reading)
            return
        if kind.format in ("zip", "eml"):
            _read_enclosing(path, kind.format, reading)
            return
        if kind.format == "parquet":
            from omniio_langgraph.media.reading.parquet import read_parquet

            read_parquet(path, reading)
            return
        text, used = read_text(path, encoding)
        if not is_unicode(used):
            reading.notes.facts["encoding"] = used
            if not encoding:
                reading.doubt(f"It is not Unicode, and was read as {used}. If letters look wrong, name its `encoding`.")
        _read_text(text, name, kind, reading)
    except RecursionError:
        raise MediaError("It is nested too deeply to read. Flatten it, or save it as plain text.") from None
    except (KeyError, ValueError, TypeError, AttributeError, IndexError, SyntaxError) as error:
        raise damaged(kind.format) from error  # a part is missing, or is not what it should be


# Each import below is paid for only by the first file that needs it.
def _read_office(path: Path, format: str, reading: Reading) -> None:
    if format == "docx":
        from omniio_langgraph.media.reading.word import read_word

        read_word(path, reading)
    elif format == "pptx":
        from omniio_langgraph.media.reading.slides import read_deck

        read_deck(path, reading)
    else:
        from omniio_langgraph.media.reading.sheets import read_workbook

        read_workbook(path, reading)


def _read_other_suite(path: Path, format: str, reading: Reading) -> None:
    if format == "xls":
        from omniio_langgraph.media.reading.old_excel import read_old_workbook

        read_old_workbook(path, reading)
    elif format == "epub":
        from omniio_langgraph.media.reading.epub import read_epub

        read_epub(path, reading)
    elif format == "rtf":
        from omniio_langgraph.media.reading.rich_text import read_rich_text

        read_rich_text(path, reading)
    else:
        from omniio_langgraph.media.reading.open_document import read_open_document

        read_open_document(path, format, reading)


def _read_enclosing(path: Path, format: str, reading: Reading) -> None:
    from omniio_langgraph.media.reading.emails import read_email
    from omniio_langgraph.media.reading.enclosed import read_archive

    (read_archive if format == "zip" else read_email)(path, reading, _read_enclosed)


def _read_enclosed(path: Path, name: str, kind: FileKind, reading: Reading) -> None:
    if kind.format == "pdf":
        from omniio_langgraph.media.reading.pdf import read_pdf

        read_pdf(path, reading, reading.limits, None, reading.scans(path, reading))
    else:
        read_document(path, name, kind, reading)


def _read_text(text: str, name: str, kind: FileKind, reading: Reading) -> None:
    from omniio_langgraph.media.reading import delimited, markup, plain, records, source

    if kind.type != "code":
        text = re.sub(TERMINAL_CODE, "", text).replace("\0", "").replace("\xa0", " ")
    if kind.format in ("csv", "tsv", "json", "jsonl"):
        text = _FENCED.sub(r"\1\2", text)
    if kind.format in ("csv", "tsv"):
        delimited.read_delimited(text, reading)
    elif kind.format in ("json", "jsonl"):
        if not records.read_json(text, reading):
            plain.read_plain(text, reading)
    elif kind.format == "md":
        markup.read_markdown(text, reading)
    elif kind.format == "html":
        markup.read_html(text, reading)
        if "<script" in text or "<style" in text:
            reading.caveat("This is the page's text. Its scripts and styles were left out, and none was run.")
    elif kind.format in ("srt", "vtt", "ass", "ttml"):
        from omniio_langgraph.media.reading.subtitles import read_subtitles

        read_subtitles(text, kind.format, reading)
    elif kind.format == "ipynb":
        from omniio_langgraph.media.reading.notebooks import read_notebook

        read_notebook(text, reading)
    elif kind.type == "code":
        source.read_source(text, name, kind.format, reading)
    elif delimited.is_table(text):  # Excel saves "Unicode text" so
        delimited.read_delimited(text, reading)
    else:
        plain.read_plain(text, reading)
