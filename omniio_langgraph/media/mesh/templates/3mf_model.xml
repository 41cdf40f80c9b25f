<?xml version="1.0" encoding="UTF-8"?>
<model unit="{{ unit }}" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<resources>
{%- if painted %}
<basematerials id="1">
{%- for colour in colours %}
<base name="Colour {{ loop.index }}" displaycolor="{{ colour }}"/>
{%- endfor %}
</basematerials>
{%- endif %}
{%- for object in objects %}
<object id="{{ loop.index + 1 }}" type="model"{% if object.name %} name="{{ object.name }}"{% endif %}{% if painted %} pid="1" pindex="{{ object.colour }}"{% endif %}>
<mesh>
<vertices>
{%- for x, y, z in object.vertices %}
<vertex x="{{ x }}" y="{{ y }}" z="{{ z }}"/>
{%- endfor %}
</vertices>
<triangles>
{%- for a, b, c, colour in object.faces %}
<triangle v1="{{ a }}" v2="{{ b }}" v3="{{ c }}"{% if painted and colour != object.colour %} pid="1" p1="{{ colour }}"{% endif %}/>
{%- endfor %}
</triangles>
</mesh>
</object>
{%- endfor %}
</resources>
<build>
{%- for object in objects %}
<item objectid="{{ loop.index + 1 }}"/>
{%- endfor %}
</build>
</model>
