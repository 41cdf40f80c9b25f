{% macro border(side, eighths, colour, space=0) %}<w:{{ side }} w:val="single" w:sz="{{ eighths }}" w:space="{{ space }}" w:color="{{ colour|hex }}"/>{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr>
      <w:rFonts w:ascii="{{ fonts[1] }}" w:hAnsi="{{ fonts[1] }}" w:cs="{{ complex }}" w:eastAsia="{{ east_asian[0] }}"/>
      <w:lang w:val="{{ 'en' if complex_language or language in ('zh', 'ja', 'ko') else language }}" w:eastAsia="{{ east_asian[1] }}"{% if complex_language %} w:bidi="{{ complex_language }}"{% endif %}/>
    </w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:widowControl/>{% if rtl %}<w:bidi/>{% endif %}</w:pPr></w:pPrDefault>
  </w:docDefaults>
  {% for name, style in styles.items() %}
  <w:style w:type="paragraph" w:styleId="{{ name|replace(' ', '') }}"{% if name == "Normal" %} w:default="1"{% endif %}>
    <w:name w:val="{{ name|lower if name in ('Heading 1', 'Heading 2', 'Caption', 'Header', 'Footer') else name }}"/>
    {% if name != "Normal" %}<w:basedOn w:val="Normal"/>{% endif %}
    {% if style.keep or name in ("Subtitle", "Caption", "Quote") %}<w:next w:val="Normal"/>{% endif %}
    <w:qFormat/>
    <w:pPr>
      {% if style.keep %}<w:keepNext/><w:keepLines/>{% endif %}
      {% if name in ("List Bullet", "List Number") %}<w:numPr><w:numId w:val="{{ 1 if name == 'List Bullet' else 2 }}"/></w:numPr>{% endif %}
      {# Programs disagree on which side is left in a right-to-left paragraph, so there the bar is on top. #}
      {% if name == "Quote" and rtl %}<w:pBdr>{{ border("top", 12, setting.trim, 5) }}{{ border("left", 4, theme.surface, 11) }}{{ border("bottom", 4, theme.surface, 5) }}{{ border("right", 4, theme.surface, 11) }}</w:pBdr>
      {% elif name == "Quote" %}<w:pBdr>{{ border("top", 4, theme.surface, 5) }}{{ border("left", 18, setting.trim, 11) }}{{ border("bottom", 4, theme.surface, 5) }}</w:pBdr>{% endif %}
      {% if name == "Heading 1" and setting.kind == "cv" %}<w:pBdr>{{ border("bottom", 4, rule, 1) }}</w:pBdr>{% endif %}
      {% if name == "Answer Key" %}<w:pBdr>{{ border("top", 4, rule, 4) }}</w:pBdr>{% endif %}
      {% if name == "Quote" %}<w:shd w:val="clear" w:color="auto" w:fill="{{ theme.surface|hex }}"/>{% endif %}
      {% if name in ("Normal", "Answer Line") %}
      <w:tabs><w:tab w:val="right"{% if name == "Answer Line" %} w:leader="dot"{% endif %} w:pos="{{ setting.frame[0]|twips }}"/></w:tabs>
      {% endif %}
      {% if rtl %}<w:bidi/>{% endif %}
      {# A least height keeps the line pitch the same in any font, and still makes room for a picture. #}
      <w:spacing w:before="{{ style.before|twips }}" w:after="{{ style.after|twips }}" w:line="{{ style.line|twips }}" w:lineRule="{{ 'exact' if style.exact else 'atLeast' }}"/>
      {% if name in ("Quote", "List Continue", "Answer Line", "Answer") %}<w:ind w:left="{{ style.indent|twips }}"{% if name == "Quote" and rtl %} w:right="{{ style.indent|twips }}"{% endif %}{% if name == "Answer" %} w:hanging="{{ style.indent|twips }}"{% endif %}/>{% endif %}
      {% if name == "Header" %}<w:jc w:val="right"/>{% endif %}
      {% if name == "Figure" or name in ("Title", "Subtitle") and setting.opener == "centred" %}<w:jc w:val="center"/>{% endif %}
      {% if name.startswith("Heading") %}<w:outlineLvl w:val="{{ name[-1]|int - 1 }}"/>{% endif %}
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{{ own_name(style.font) }}" w:hAnsi="{{ own_name(style.font) }}"/>
      {% if style.bold %}<w:b/><w:bCs/>{% endif %}
      <w:color w:val="{{ theme[style.colour]|hex }}"/>
      <w:sz w:val="{{ (style.size * 2)|int }}"/><w:szCs w:val="{{ (style.size * 2)|int }}"/>
    </w:rPr>
  </w:style>
  {% endfor %}
  <w:style w:type="character" w:customStyle="1" w:styleId="Aside">
    <w:name w:val="Aside"/>
    <w:rPr><w:rFonts w:ascii="{{ fonts[1] }}" w:hAnsi="{{ fonts[1] }}"/><w:color w:val="{{ theme.muted|hex }}"/><w:sz w:val="{{ (setting.size * 2)|int - 1 }}"/><w:szCs w:val="{{ (setting.size * 2)|int - 1 }}"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Hyperlink">
    <w:name w:val="Hyperlink"/>
    <w:rPr><w:color w:val="{{ theme.accent|hex }}"/><w:u w:val="single"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="Code">
    <w:name w:val="Code"/>
    <w:rPr>
      <w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/><w:noProof/><w:sz w:val="{{ (setting.size * 1.9)|round|int }}"/>
      <w:shd w:val="clear" w:color="auto" w:fill="EDEEF0"/>
    </w:rPr>
  </w:style>
  <w:style w:type="table" w:default="1" w:styleId="TableNormal">
    <w:name w:val="Normal Table"/>
    <w:tblPr><w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar></w:tblPr>
  </w:style>
  <w:style w:type="table" w:customStyle="1" w:styleId="Opener">
    <w:name w:val="Opener"/><w:basedOn w:val="TableNormal"/>
    {% if setting.opener == "band" %}
    <w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{{ theme.accent|hex }}"/></w:tcPr>
    {% else %}
    <w:tblPr><w:tblBorders>{{ border("bottom", 12 if setting.opener == "rule" else 4, setting.trim) }}</w:tblBorders></w:tblPr>
    {% endif %}
  </w:style>
  <w:style w:type="table" w:customStyle="1" w:styleId="Data">
    <w:name w:val="Data"/><w:basedOn w:val="TableNormal"/>
    <w:tblPr>
      <w:tblStyleRowBandSize w:val="1"/>
      <w:tblBorders>{{ border("bottom", 4, rule) }}{{ border("insideH", 4, rule) }}</w:tblBorders>
      <w:tblCellMar>
        {% for side in ("top", "left", "bottom", "right") %}<w:{{ side }} w:w="{{ padding[loop.index % 2]|twips }}" w:type="dxa"/>{% endfor %}
      </w:tblCellMar>
    </w:tblPr>
    {% if setting.is_light %}
    <w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders>{{ border("bottom", 8, theme.accent) }}</w:tcBorders></w:tcPr></w:tblStylePr>
    {% else %}
    <w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{{ theme.accent|hex }}"/></w:tcPr></w:tblStylePr>
    <w:tblStylePr w:type="band2Horz"><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{{ theme.surface|hex }}"/></w:tcPr></w:tblStylePr>
    {% endif %}
  </w:style>
</w:styles>
