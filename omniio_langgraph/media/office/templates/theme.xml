<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% set scheme = (theme.background, theme.ink, theme.surface, deep) if theme.dark else (theme.ink, theme.background, deep, theme.surface) %}
{% set plain %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endset %}
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="{{ theme.mood|title }}">
  <a:themeElements>
    <a:clrScheme name="{{ theme.mood|title }}">
      {% for slot in ("dk1", "lt1", "dk2", "lt2") %}
      <a:{{ slot }}><a:srgbClr val="{{ scheme[loop.index0]|hex }}"/></a:{{ slot }}>
      {% endfor %}
      {% for colour in (theme.series * 6)[:6] %}
      <a:accent{{ loop.index }}><a:srgbClr val="{{ colour|hex }}"/></a:accent{{ loop.index }}>
      {% endfor %}
      <a:hlink><a:srgbClr val="{{ theme.accent|hex }}"/></a:hlink>
      <a:folHlink><a:srgbClr val="{{ theme.muted|hex }}"/></a:folHlink>
    </a:clrScheme>
    <a:fontScheme name="{{ fonts|unique|join(' and ') }}">
      {% for role in ("major", "minor") %}
      <a:{{ role }}Font><a:latin typeface="{{ fonts[loop.index0] }}"/><a:ea typeface="{{ east_asian[0] }}"/><a:cs typeface="{{ fonts[1] }}"/></a:{{ role }}Font>
      {% endfor %}
    </a:fontScheme>
    <a:fmtScheme name="Flat">
      <a:fillStyleLst>{{ plain * 3 }}</a:fillStyleLst>
      <a:lnStyleLst>{% for width in (0.75, 1.5, 2.25) %}<a:ln w="{{ width|emu }}">{{ plain }}</a:ln>{% endfor %}</a:lnStyleLst>
      <a:effectStyleLst>{% for _ in range(3) %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
      <a:bgFillStyleLst>{{ plain * 3 }}</a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>
