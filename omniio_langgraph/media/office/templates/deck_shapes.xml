{# Colours are the theme's slots, never values, so that changing the theme changes the deck. #}
{% macro fill(slot, alpha=100) %}<a:solidFill><a:schemeClr val="{{ slot }}">{% if alpha < 100 %}<a:alpha val="{{ alpha * 1000 }}"/>{% endif %}</a:schemeClr></a:solidFill>{% endmacro %}

{% macro place(left, top, width, height, shape="rect") %}
<a:xfrm><a:off x="{{ left|emu }}" y="{{ top|emu }}"/><a:ext cx="{{ width|emu }}" cy="{{ height|emu }}"/></a:xfrm>
{% if shape == "quarter" %}
<a:custGeom><a:pathLst><a:path w="1000" h="1000">
  <a:moveTo><a:pt x="0" y="1000"/></a:moveTo>
  <a:cubicBezTo><a:pt x="0" y="448"/><a:pt x="448" y="0"/><a:pt x="1000" y="0"/></a:cubicBezTo>
  <a:lnTo><a:pt x="1000" y="1000"/></a:lnTo><a:close/>
</a:path></a:pathLst></a:custGeom>
{% else %}
<a:prstGeom prst="{{ shape }}"><a:avLst/></a:prstGeom>
{% endif %}
{% endmacro %}

{% macro block(id, box, slot, alpha=100, shape="rect") %}
<p:sp>
  <p:nvSpPr><p:cNvPr id="{{ id }}" name="Decoration {{ id }}"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr>
  <p:spPr>{{ place(*box, shape=shape) }}{{ fill(slot, alpha) }}<a:ln><a:noFill/></a:ln></p:spPr>
</p:sp>
{% endmacro %}

{% macro holder(id, type, index, box, anchor, style="") %}
{% set names = {"ctrTitle": "Title", "subTitle": "Subtitle", "obj": "Content", "body": "Text", "pic": "Picture", "ftr": "Footer", "sldNum": "Slide Number"} %}
{% set name = names.get(type, type|title) %}
<p:sp>
  <p:nvSpPr>
    <p:cNvPr id="{{ id }}" name="{{ name }} {{ id }}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
    <p:nvPr><p:ph{% if type != "obj" %} type="{{ type }}"{% endif %}{% if index %} idx="{{ index }}"{% endif %}/></p:nvPr>
  </p:nvSpPr>
  <p:spPr>{{ place(*box) }}</p:spPr>
  <p:txBody>
    <a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="{{ anchor }}"><a:normAutofit/></a:bodyPr>
    <a:lstStyle>{{ style }}</a:lstStyle>
    <a:p>
      {% if type == "sldNum" %}
      <a:fld id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum"><a:t>‹#›</a:t></a:fld>
      {% elif type != "ftr" or footer %}
      <a:r><a:t>{{ footer if type == "ftr" else name }}</a:t></a:r>
      {% endif %}
    </a:p>
  </p:txBody>
</p:sp>
{% endmacro %}

{% macro level(points, slot="", bare=false, align="") %}
<a:lvl1pPr{% if bare %} marL="0" indent="0"{% endif %}{% if align %} algn="{{ align }}"{% endif %}>
  {% if bare %}<a:spcBef><a:spcPct val="20000"/></a:spcBef><a:buNone/>{% endif %}
  <a:defRPr sz="{{ points * 100 }}">{% if slot %}{{ fill(slot) }}{% endif %}</a:defRPr>
</a:lvl1pPr>
{% endmacro %}

{% macro footers(left=0.06) %}
{{ holder(90, "ftr", 21, (size[0] * left, size[1] * 0.925, size[0] * (0.94 - left) - 44 - logo_room, size[1] * 0.04), "ctr", level(10, "tx2", align="l")) }}
{{ holder(91, "sldNum", 22, (size[0] * 0.94 - 26, size[1] * 0.925, 26, size[1] * 0.04), "ctr", level(10, "tx2", align="r")) }}
{% endmacro %}

{% macro root() %}<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{% endmacro %}
