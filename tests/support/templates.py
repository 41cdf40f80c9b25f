"""Companies' templates for Word and PowerPoint."""

import io
import zipfile

import docx
import pptx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Inches, Pt, RGBColor
from PIL import Image, ImageDraw

GREEN = "14532D"
SAMPLE = "Replace this sample paragraph with your own words, and delete whatever you do not need before you send it."


def logo(path=None, colour="#0b3c5d"):
    """A ring and two bars, on nothing."""
    picture = Image.new("RGBA", (600, 180))
    draw = ImageDraw.Draw(picture)
    draw.ellipse((10, 10, 170, 170), outline=colour, width=34)
    draw.rounded_rectangle((200, 36, 590, 92), 14, colour)
    draw.rounded_rectangle((200, 112, 460, 146), 12, colour)
    picture.save(path := path or io.BytesIO(), "PNG")
    return path


def word_template(path, *, sample=SAMPLE, without=(), german=False):
    """On US Letter, with a letterhead on the first page, a running header, and a table style of its own."""
    file = docx.Document()
    section, styles = file.sections[0], file.styles
    section.left_margin, section.right_margin, section.top_margin = Inches(1.4), Inches(0.9), Inches(1.3)
    section.different_first_page_header_footer = True
    letterhead = section.first_page_header.paragraphs[0]
    letterhead.add_run().add_picture(logo(colour=f"#{GREEN}"), height=Pt(30))
    letterhead.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    section.header.paragraphs[0].text = "Fernhill Estates: "
    title = 'w:xpath="/ns1:coreProperties[1]/ns0:title[1]" w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"'
    bound = f"<w:sdtPr><w:showingPlcHdr/><w:dataBinding {title}/></w:sdtPr>"
    shown = "<w:sdtContent><w:r><w:t>[Title]</w:t></w:r></w:sdtContent>"
    section.header.paragraphs[0]._p.append(parse_xml(f"<w:sdt {nsdecls('w')}>{bound}{shown}</w:sdt>"))
    for footer in (section.footer, section.first_page_footer):
        footer.paragraphs[0].text = "Registered in England, number 0451 2290"
    for name, size in {
        "Normal": 11,
        "Title": 26,
        "Subtitle": 13,
        "Heading 1": 16,
        "Heading 2": 13,
        "Caption": 9,
    }.items():
        font = styles[name].font
        font.size, font.name = Pt(size), "Times New Roman" if name == "Normal" else "Arial"
        for theme_font in ("w:asciiTheme", "w:hAnsiTheme"):
            styles[name].element.rPr.rFonts.attrib.pop(qn(theme_font), None)
        if name != "Normal":
            font.color.rgb = RGBColor.from_string(GREEN)
    styles["Normal"].paragraph_format.line_spacing, styles["Normal"].paragraph_format.space_after = 1.1, Pt(8)
    own = styles.add_style("Fernhill Table", WD_STYLE_TYPE.TABLE)
    own.base_style = styles["Table Grid"]
    heading = f'<w:rPr><w:b/><w:color w:val="FFFFFF"/></w:rPr><w:tcPr><w:shd w:val="clear" w:fill="{GREEN}"/></w:tcPr>'
    own.element.append(parse_xml(f'<w:tblStylePr {nsdecls("w")} w:type="firstRow">{heading}</w:tblStylePr>'))
    file.add_heading("[Title of the report]", 0)
    file.add_paragraph(sample)
    file.add_table(2, 2, own).cell(0, 0).text = "[Column]"
    for name in without:
        styles[name].delete()
    if german:  # Word translates a built-in style's id, and LibreOffice sometimes its name too
        styles["Quote"].name = "Zitat"
        ids = {"Normal": "Standard", "Heading1": "berschrift1", "Title": "Titel", "ListBullet": "Aufzhlungszeichen"}
        for root in (styles.element, file.element, file.part.numbering_part.element):
            for element in root.iter():
                for key in (qn("w:styleId"), qn("w:val")):
                    if element.get(key) in ids and element.tag != qn("w:name"):
                        element.set(key, ids[element.get(key)])
    return _saved(file, path)


def blank_deck_template(path):
    """PowerPoint's layouts, and no slide."""
    return _saved(pptx.Presentation(), path)


def _saved(file, path):
    """As a DOTX or POTX, if its name says so."""
    file.save(written := io.BytesIO())
    with zipfile.ZipFile(written) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == "[Content_Types].xml" and path.suffix in (".dotx", ".potx"):
                data = data.replace(b".document.main", b".template.main").replace(
                    b".presentation.main", b".template.main"
                )
            target.writestr(name, data)
    return path
