"""Telling a Word or PowerPoint file that is there for its design from one that is there for its words."""

import re
import zipfile

MOST_WORDS = 12  # apart from placeholders. A file that says more is taken for a source
LARGEST_PART = 2_000_000  # bytes: a body this large holds more than a few words
_PARAGRAPH = re.compile(r"<[wa]:p[ >].*?</[wa]:p>", re.DOTALL)
_TEXT = re.compile(r"<[wa]:t(?: [^>]*)?>([^<]*)<")
_PLACEHOLDER = re.compile(
    r"\[[^\]]*]|\{\{.*?}}|&lt;.*?&gt;|«.*?»|^(?:lorem ipsum|click (?:or tap )?(?:here )?to ).*", re.IGNORECASE
)
_PICTURE = re.compile(r"<(?:w:drawing|p:pic|c:chart)[ >]")
_OWN_STYLE = re.compile(r'<w:style (?=[^>]*w:customStyle="1")(?=[^>]*w:type="(?:paragraph|table)")')


def is_template(archive: zipfile.ZipFile, format: str) -> bool:
    """A DOTX or POTX, or a file with next to no content that has headers, styles or layouts of its own."""

    def parts(pattern: str) -> list[str]:
        found = (one for one in archive.infolist() if re.fullmatch(pattern, one.filename))
        return [archive.open(one).read(LARGEST_PART).decode(errors="replace") for one in found]

    if any(".template.main+xml" in part for part in parts(r"\[Content_Types]\.xml")):
        return True
    content = parts(r"word/document\d*\.xml|ppt/slides/slide\d+\.xml")
    if any(len(part) > LARGEST_PART / 2 or _PICTURE.search(part) for part in content):
        return False
    if sum(map(_words_in, content)) > MOST_WORDS:
        return False
    if format == "docx":
        margins = parts(r"word/(header|footer)\d*\.xml")
        has_letterhead = any(_PICTURE.search(part) or "<w:pict" in part or _words_in(part) for part in margins)
        return has_letterhead or any(map(_OWN_STYLE.search, parts(r"word/styles\.xml")))
    designs = parts(r"ppt/(slideMasters|slideLayouts)/[^/]+\.xml")
    has_ornament = any(len(re.findall(r"<p:(?:sp|pic|cxnSp)[ >]", part)) > part.count("<p:ph") for part in designs)
    return not content or has_ornament or not any("Office" in part[:400] for part in parts(r"ppt/theme/theme1\.xml"))


def _words_in(part: str) -> int:
    paragraphs = (one for one in _PARAGRAPH.findall(part) if "PlaceholderText" not in one)
    text = " ".join(_PLACEHOLDER.sub("", "".join(_TEXT.findall(one))) for one in paragraphs)
    return len(re.findall(r"[\u0e00-\u0eff]{1,5}|[\u2e80-\u9fff]{1,2}|[^\s\u0e00-\u0eff\u2e80-\u9fff]+", text))
