{% macro xmlns() %}{% for prefix in varargs %} xmlns:{{ prefix }}="{{ ns[prefix] }}"{% endfor %}{% endmacro %}

{% macro relationships() %}
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>
{% endmacro %}

{% macro picture_body(prefix, link, width, height, left=0, top=0) %}
<{{ prefix }}:blipFill><a:blip r:embed="{{ link }}"/><a:stretch><a:fillRect/></a:stretch></{{ prefix }}:blipFill>
<{{ prefix }}:spPr>
  <a:xfrm><a:off x="{{ left }}" y="{{ top }}"/><a:ext cx="{{ width }}" cy="{{ height }}"/></a:xfrm>
  <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
</{{ prefix }}:spPr>
{% endmacro %}

{% macro word_part(name) %}<w:{{ name }}{{ xmlns("w", "r") }}/>{% endmacro %}

{% macro word_picture(id, link, width, height, description) %}
<w:r{{ xmlns("w", "wp", "a", "pic", "r") }}><w:drawing><wp:inline>
  <wp:extent cx="{{ width }}" cy="{{ height }}"/>
  <wp:docPr id="{{ id }}" name="Picture {{ id }}" descr="{{ description }}"/>
  <a:graphic><a:graphicData uri="{{ ns.pic }}"><pic:pic>
    <pic:nvPicPr><pic:cNvPr id="{{ id }}" name="Picture {{ id }}"/><pic:cNvPicPr/></pic:nvPicPr>
    {{ picture_body("pic", link, width, height) }}
  </pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing></w:r>
{% endmacro %}

{% macro slide_picture(id, link, left, top, width, height, description) %}
<p:pic{{ xmlns("p", "a", "r") }}>
  <p:nvPicPr>
    <p:cNvPr id="{{ id }}" name="Picture {{ id }}" descr="{{ description }}"/>
    <p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/>
  </p:nvPicPr>
  {{ picture_body("p", link, width, height, left, top) }}
</p:pic>
{% endmacro %}

{% macro slide(name) %}
<p:{{ name }}{{ xmlns("p", "a", "r") }}>
  <p:cSld><p:spTree>
    <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
  </p:spTree></p:cSld>
  <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:{{ name }}>
{% endmacro %}

{% macro placeholder(id, name, role, has_text=true) %}
<p:sp{{ xmlns("p", "a") }}>
  <p:nvSpPr>
    <p:cNvPr id="{{ id }}" name="{{ name }}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
    <p:nvPr><p:ph{{ role | xmlattr }}/></p:nvPr>
  </p:nvSpPr>
  <p:spPr/>
  {% if has_text %}<p:txBody><a:bodyPr/><a:lstStyle/><a:p/></p:txBody>{% endif %}
</p:sp>
{% endmacro %}

{% macro worksheet() %}<worksheet xmlns="{{ ns.x }}"{{ xmlns("r") }}><sheetData/></worksheet>{% endmacro %}

{% macro sheet_drawing() %}<xdr:wsDr{{ xmlns("xdr", "a") }}/>{% endmacro %}

{% macro styles() %}
<styleSheet xmlns="{{ ns.x }}">
  <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
  <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
  <borders count="1"><border/></borders>
  <cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellXfs>
</styleSheet>
{% endmacro %}

{% macro sheet_picture(number, description, link, column, offset, row, width, height) %}
<xdr:oneCellAnchor{{ xmlns("xdr", "a", "r") }}>
  <xdr:from><xdr:col>{{ column }}</xdr:col><xdr:colOff>{{ offset }}</xdr:colOff><xdr:row>{{ row }}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from>
  <xdr:ext cx="{{ width }}" cy="{{ height }}"/>
  <xdr:pic>
    <xdr:nvPicPr><xdr:cNvPr id="{{ number }}" name="Picture {{ number }}" descr="{{ description }}"/><xdr:cNvPicPr/></xdr:nvPicPr>
    {{ picture_body("xdr", link, width, height) }}
  </xdr:pic>
  <xdr:clientData/>
</xdr:oneCellAnchor>
{% endmacro %}

{% macro cell_notes() %}<comments xmlns="{{ ns.x }}"><authors/><commentList/></comments>{% endmacro %}

{% macro cell_note_boxes(block) %}
<xml xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel">
  <o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{{ block }}"/></o:shapelayout>
  <v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe"><v:path o:connecttype="rect"/></v:shapetype>
</xml>
{% endmacro %}

{% macro cell_note_box(number, row, column, lines) %}
<v:shape xmlns:v="urn:schemas-microsoft-com:vml" xmlns:x="urn:schemas-microsoft-com:office:excel" id="_x0000_s{{ number }}"
    type="#_x0000_t202" style="position:absolute;width:190pt;height:{{ lines * 15 }}pt;visibility:hidden" fillcolor="#ffffe1">
  <v:textbox/>
  <x:ClientData ObjectType="Note">
    <x:MoveWithCells/><x:SizeWithCells/>
    <x:Anchor>{{ column + 1 }}, 15, {{ row }}, 2, {{ column + 5 }}, 15, {{ row + lines }}, 2</x:Anchor>
    <x:AutoFill>False</x:AutoFill><x:Row>{{ row }}</x:Row><x:Column>{{ column }}</x:Column>
  </x:ClientData>
</v:shape>
{% endmacro %}
