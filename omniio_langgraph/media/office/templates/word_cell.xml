<w:tcPr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  {% if borders %}
  <w:tcBorders>{% for side, colour in borders.items() %}<w:{{ side }} w:val="single" w:sz="{{ 8 if side == 'top' else 4 }}" w:space="0" w:color="{{ colour|hex }}"/>{% endfor %}</w:tcBorders>
  {% endif %}
  {% if fill %}<w:shd w:val="clear" w:color="auto" w:fill="{{ fill|hex }}"/>{% endif %}
</w:tcPr>
