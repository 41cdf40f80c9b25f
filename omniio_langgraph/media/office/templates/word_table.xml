<w:tblPr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  {% if look %}<w:tblStyle w:val="{{ look }}"/>{% endif %}
  {% if rtl %}<w:bidiVisual/>{% endif %}
  <w:tblW w:w="{{ width|twips }}" w:type="dxa"/>
  <w:tblLayout w:type="fixed"/>
  {% if padding is defined %}
  <w:tblCellMar>
    {% for side in ("top", "left", "bottom", "right") %}
    <w:{{ side }} w:w="{{ padding|twips if side == 'bottom' or setting.opener == 'band' else 0 }}" w:type="dxa"/>
    {% endfor %}
  </w:tblCellMar>
  {% else %}
  <w:tblLook w:val="{{ '0420' if headed else '0400' }}" w:firstRow="{{ headed|int }}" w:noHBand="0" w:noVBand="1"/>
  {% endif %}
</w:tblPr>
