{% macro level(depth, format, text, style, hanging, colour=theme.accent) %}
<w:lvl w:ilvl="{{ depth }}">
  <w:start w:val="1"/><w:numFmt w:val="{{ format }}"/><w:lvlText w:val="{{ text }}"/><w:lvlJc w:val="left"/>
  <w:pPr><w:ind w:left="{{ styles[style].indent|twips }}" w:hanging="{{ hanging|twips }}"/></w:pPr>
  <w:rPr>{% if not depth %}<w:b/><w:bCs/>{% endif %}<w:color w:val="{{ colour|hex }}"/></w:rPr>
</w:lvl>
{% endmacro %}
<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:abstractNum w:abstractNumId="1">{{ level(0, "bullet", "•", "List Bullet", 14, setting.trim) }}</w:abstractNum>
  <w:abstractNum w:abstractNumId="2">{{ level(0, "decimal", "%1.", "List Number", 22) }}</w:abstractNum>
  <w:abstractNum w:abstractNumId="3">
    {{ level(0, "decimal", "%1.", "Question", 22) }}
    {{ level(1, "upperLetter", "%2.", "Option", 20, theme.muted) }}
  </w:abstractNum>
  <w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>
  <w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num>
  <w:num w:numId="3"><w:abstractNumId w:val="3"/></w:num>
</w:numbering>
