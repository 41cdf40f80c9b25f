{% import "deck_shapes.xml" as draw with context %}
{# The ground of the title slide and of panels, the text on it, and its ornament. #}
{% if look == "accent" %}
{% set ground, ink, trim = "accent1", "bg1", "bg1" %}
{% elif look == "deep" and not theme.dark %}
{% set ground, ink, trim = "tx2", "bg1", "accent1" %}
{% else %}
{% set ground, ink, trim = "bg2", "tx1" if look == "deep" else "accent1", "accent1" %}
{% endif %}
{% set beside = layout.panel and not layout.ground %}
{% set kinds = {"Title Slide": "title", "Section Header": "secHead", "Title and Content": "obj", "Two Content": "twoObj", "Title Only": "titleOnly"} %}
<p:sldLayout xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  preserve="1"{% if layout.name in kinds %} type="{{ kinds[layout.name] }}"{% endif %}{% if layout.ground or layout.panel %} showMasterSp="0"{% endif %}>
  <p:cSld name="{{ layout.name }}">
    {% if layout.ground %}
    <p:bg><p:bgPr>{{ draw.fill(ground if layout.ground == "cover" else "bg2") }}<a:effectLst/></p:bgPr></p:bg>
    {% endif %}
    <p:spTree>
      {{ draw.root() }}
      {% if layout.panel %}{{ draw.block(20, layout.panel[1:], ground if beside else "accent1") }}{% endif %}
      {% if layout.ornament %}
      {% for share in (1, 0.72, 0.44) %}
      {% set side = share * (size[0] * 0.34 if size[0] > size[1] else size[1] * 0.32) %}
      {{ draw.block(20 + loop.index, (size[0] - side, size[1] - side, side, side), trim, (22, 40, 100)[loop.index0], "quarter") }}
      {% endfor %}
      {% endif %}
      {% for role, frame in layout.frames.items() %}
      {% set carded = layout.cards and role != "title" %}
      {% if carded %}
      {% set side, top = size[0] * 0.025, size[1] * 0.27 %}
      {{ draw.block(30 + loop.index, (frame.left - side, top, frame.width + 2 * side, size[1] * 0.6), "bg2") }}
      {{ draw.block(40 + loop.index, (frame.left - side, top, frame.width + 2 * side, 4), "accent1") }}
      {{ draw.numeral(50 + loop.index, (frame.left, top + size[1] * 0.045, frame.width, size[1] * 0.09), loop.index0) }}
      {% endif %}
      {% set inked = layout.ground == "cover" or beside and role == "title" %}
      {% set slot = ink if inked else "tx2" if role in ("lead", "caption") else "" %}
      {% set anchor = "ctr" if beside or layout.centred or role == "title" and not layout.ground else "b" if role == "title" else "t" %}
      {% set align = "ctr" if role == "caption" and layout.frames.object.type == "pic" else "" %}
      {% set style = draw.level(layout.sizes(role)[0], slot, carded or role in ("lead", "caption", "object"), align) %}
      {{ draw.holder(loop.index + 1, frame.type, roles.index(role), frame[1:], anchor, style) }}
      {% endfor %}
      {% if layout.ground != "cover" %}{{ draw.footers(0.45 if beside else 0.09 if layout.ground else 0.06) }}{% endif %}
    </p:spTree>
  </p:cSld>
  <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sldLayout>
