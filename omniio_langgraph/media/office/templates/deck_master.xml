{% import "deck_shapes.xml" as draw with context %}
<p:sldMaster xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <p:cSld>
    <p:bg><p:bgPr>{{ draw.fill("bg1") }}<a:effectLst/></p:bgPr></p:bg>
    <p:spTree>
      {{ draw.root() }}
      {% if look == "accent" %}
      {{ draw.block(20, (0, 0, size[0], 8), "accent1") }}
      {% else %}
      {{ draw.block(20, (0, size[1] * 0.15 - 22, 12, 44), "accent1") }}
      {% endif %}
      {{ draw.holder(2, "title", 0, holders[0][1], "ctr") }}
      {{ draw.holder(3, "body", 1, holders[1][1], "t") }}
      {{ draw.footers() }}
    </p:spTree>
  </p:cSld>
  {% set grounds = ("dk", "lt") if theme.dark else ("lt", "dk") %}
  <p:clrMap bg1="{{ grounds[0] }}1" tx1="{{ grounds[1] }}1" bg2="{{ grounds[0] }}2" tx2="{{ grounds[1] }}2"
    {% for n in range(1, 7) %} accent{{ n }}="accent{{ n }}"{% endfor %} hlink="hlink" folHlink="folHlink"/>
  <p:sldLayoutIdLst>
    {% for link in links %}<p:sldLayoutId id="{{ 2147483648 + loop.index }}" r:id="{{ link }}"/>{% endfor %}
  </p:sldLayoutIdLst>
  {% set direction %} algn="{{ 'r' if rtl else 'l' }}" rtl="{{ rtl|int }}"{% endset %}
  <p:txStyles>
    <p:titleStyle>
      <a:lvl1pPr{{ direction }}>
        <a:lnSpc><a:spcPct val="95000"/></a:lnSpc><a:buNone/>
        <a:defRPr sz="{{ holders[0][2] * 100 }}" b="{{ (fonts[0] != 'Georgia')|int }}">
          {{ draw.fill("tx1") }}<a:latin typeface="+mj-lt"/><a:ea typeface="+mj-ea"/><a:cs typeface="+mj-cs"/>
        </a:defRPr>
      </a:lvl1pPr>
    </p:titleStyle>
    <p:bodyStyle>
      {% for depth in range(1, 6) %}
      <a:lvl{{ depth }}pPr marL="{{ (24 * depth)|emu }}" indent="{{ (-24)|emu }}"{{ direction }}>
        <a:spcBef><a:spcPct val="{{ (65000 / depth)|int }}"/></a:spcBef>
        <a:buClr><a:schemeClr val="accent1"/></a:buClr><a:buFont typeface="Arial"/><a:buChar char="{{ '•' if depth % 2 else '–' }}"/>
        <a:defRPr sz="{{ (holders[1][2] + 2 - 2 * depth) * 100 }}">
          {{ draw.fill("tx1") }}<a:latin typeface="+mn-lt"/><a:ea typeface="+mn-ea"/><a:cs typeface="+mn-cs"/>
        </a:defRPr>
      </a:lvl{{ depth }}pPr>
      {% endfor %}
    </p:bodyStyle>
    <p:otherStyle><a:lvl1pPr><a:defRPr sz="1800">{{ draw.fill("tx1") }}<a:latin typeface="+mn-lt"/></a:defRPr></a:lvl1pPr></p:otherStyle>
  </p:txStyles>
</p:sldMaster>
