{# A style that the user's template lacks. It is based on one of theirs, and brings no colour or font of ours but for code. #}
{% macro border(side) %}<w:{{ side }} w:val="single" w:sz="4" w:space="0" w:color="auto"/>{% endmacro %}
{% set kind = "character" if role in ("Hyperlink", "Code", "Aside") else "table" if role in ("Data", "Opener") else "paragraph" %}
{% set is_words = role in ("Normal", "Title", "Subtitle", "Heading 1", "Heading 2", "List Bullet", "List Number", "List Continue", "Quote", "Caption", "Hyperlink") %}
{% set scale = {"Title": 2.2, "Subtitle": 1.25, "Heading 1": 1.45, "Heading 2": 1.15, "Caption": 0.88, "Answer Key": 0.8, "Aside": 1}.get(role) %}
{% set before, after = {
  "Title": (0, 0.6), "Subtitle": (0, 1.2), "Heading 1": (1.6, 0.5), "Heading 2": (1.1, 0.35), "List Bullet": (0, 0.35),
  "List Number": (0, 0.35), "Quote": (0.8, 0.8), "Caption": (0, 1), "Figure": (1, 0.5), "Table Title": (1, 0.4),
  "Table Text": (0.25, 0.25), "Table End": (0, 0), "Question": (0.7, 0.25), "Option": (0, 0), "Answer Line": (1.6, 0.4),
  "Answer Key": (0, 0), "Answer": (0, 0.35),
}.get(role, (none, none)) %}
<w:style xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" w:type="{{ kind }}"{% if is_taken or not is_words %} w:customStyle="1"{% endif %} w:styleId="{{ id }}">
  <w:name w:val="{{ 'Plain ' ~ role if is_taken or role == 'Data' else role|lower if role in ('Heading 1', 'Heading 2', 'Caption') else role }}"/>
  {% if base and kind == "paragraph" %}<w:basedOn w:val="{{ base }}"/>{% endif %}
  {% if kind == "paragraph" %}
  <w:pPr>
    {% if role in ("Heading 1", "Heading 2", "Table Title", "Question") %}<w:keepNext/>{% endif %}
    {% if role == "Answer Key" %}<w:pBdr>{{ border("top") }}</w:pBdr>{% endif %}
    {% if role == "Answer Line" %}<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{{ width|twips }}"/></w:tabs>{% endif %}
    {% if before is not none %}
    <w:spacing w:before="{{ (before * size)|twips }}" w:after="{{ (after * size)|twips }}"
      {% if role == "Table End" %} w:line="{{ size|twips }}" w:lineRule="exact"{% elif role in ("Figure", "Table Text", "Title") %} w:line="240" w:lineRule="auto"{% endif %}/>
    {% endif %}
    {% if role == "Answer" %}<w:ind w:left="440" w:hanging="440"/>
    {% elif role in ("Quote", "List Continue", "Answer Line") %}<w:ind w:left="440" w:firstLine="0"/>
    {% elif role in ("Figure", "Table Text") %}<w:ind w:left="0" w:firstLine="0"/>{% endif %}
    {% if role == "Figure" %}<w:jc w:val="{{ 'center' if centred else 'left' }}"/>{% elif role == "Table Text" %}<w:jc w:val="left"/>{% endif %}
    {% if role.startswith("Heading") %}<w:outlineLvl w:val="{{ role[-1]|int - 1 }}"/>{% elif role in ("Title", "Subtitle") %}<w:outlineLvl w:val="9"/>{% endif %}
  </w:pPr>
  {% endif %}
  {% if kind != "table" %}
  <w:rPr>
    {% if role == "Code" %}<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>{% endif %}
    {% if role in ("Table Heading", "Table Title", "Question") or is_bold %}<w:b/><w:bCs/>{% endif %}
    {% if role in ("Quote", "Caption") %}<w:i/><w:iCs/>{% endif %}
    {% if colour %}<w:color w:val="{{ colour }}"/>{% endif %}
    {% if scale %}<w:sz w:val="{{ (size * scale * 2)|round|int }}"/><w:szCs w:val="{{ (size * scale * 2)|round|int }}"/>{% endif %}
    {% if role == "Hyperlink" %}<w:u w:val="single"/>{% endif %}
  </w:rPr>
  {% elif role == "Data" %}
  <w:tblPr>
    <w:tblBorders>{{ border("top") }}{{ border("bottom") }}{{ border("insideH") }}</w:tblBorders>
    <w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar>
  </w:tblPr>
  {% endif %}
</w:style>
