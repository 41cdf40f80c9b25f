{# Numbering that the user's template lacks. #}
{% set levels = {"List Bullet": [("bullet", "•")], "List Number": [("decimal", "%1.")], "Question": [("decimal", "%1."), ("upperLetter", "%2.")]} %}
<w:abstractNum xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" w:abstractNumId="{{ id }}">
  {% for format, text in levels[role] %}
  <w:lvl w:ilvl="{{ loop.index0 }}">
    <w:start w:val="1"/><w:numFmt w:val="{{ format }}"/><w:lvlText w:val="{{ text }}"/><w:lvlJc w:val="left"/>
    <w:pPr><w:ind w:left="{{ 440 * loop.index }}" w:hanging="{{ 300 if format == 'bullet' else 440 }}"/></w:pPr>
  </w:lvl>
  {% endfor %}
</w:abstractNum>
