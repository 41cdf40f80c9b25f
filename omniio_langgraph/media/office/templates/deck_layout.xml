{% import "deck_shapes.xml" as draw with context %}
{# The ground of the title slide and of panels, the text on it, and its ornament. #}
{% if look == "accent" %}
{% set ground, ink, trim = "accent1", "bg1", "bg1" %}
{% elif look == "deep" and not theme.dark %}
{% set ground, ink, trim = "tx2", "bg1", "accent2" if theme.brand[1:] else "accent1" %}
{% else %}
{% set ground, ink, trim = "bg2", "tx1" if look == "deep" else "accent1", "accent1" %}
{% endif %}
{% set beside = layout.panel and not layout.ground %}
<p:sldLayout xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  preserve="1"{% if layout.type %} type="{{ layout.type }}"{% endif %}{% if layout.ground or layout.panel or layout.bare %} showMasterSp="0"{% endif %}>
  <p:cSld name="{{ layout.name }}">
    {% if layout.ground %}
    <p:bg><p:bgPr>{{ draw.fill(ground if layout.ground == "cover" else "bg2") }}<a:effectLst/></p:bgPr></p:bg>
    {% endif %}
    <p:spTree>
      {{ draw.root() }}
      {% if layout.panel %}{{ draw.block(20, layout.panel, ground if beside else "accent1") }}{% endif %}
      {% if layout.ornament %}
      {% for share in (1, 0.72, 0.44) %}
      {% set side = share * (size[0] * 0.34 if size[0] > size[1] else size[1] * 0.32) %}
      {{ draw.block(20 + loop.index, (size[0] - side, size[1] - side, side, side), trim, (22, 40, 100)[loop.index0], "quarter") }}
      {% endfor %}
      {% endif %}
      {% for type, box, points in layout.holders %}
      {% set slot = ink if layout.ground == "cover" or beside and loop.first else "tx2" if layout.ground and not loop.first else "" %}
      {% set anchor = "ctr" if beside or loop.first and not layout.ground else "b" if loop.first else "t" %}
      {{ draw.holder(loop.index + 1, type, loop.index0, box, anchor, draw.level(points, slot, layout.ground and not loop.first)) }}
      {% endfor %}
      {% if layout.ground != "cover" and not layout.bare %}{{ draw.footers(0.45 if beside else 0.09 if layout.ground else 0.06) }}{% endif %}
    </p:spTree>
  </p:cSld>
  <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sldLayout>
