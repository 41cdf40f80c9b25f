<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  {% for family, faces in families.items() %}
  <w:font w:name="{{ family }}">
    <w:family w:val="{{ 'roman' if family in ('EB Garamond', 'Gentium Book Plus') else 'swiss' }}"/><w:pitch w:val="variable"/>
    {% for face in faces %}
    <w:embed{{ face.weight }} r:id="{{ face.link }}"{% if face.cut %} w:subsetted="1"{% endif %} w:fontKey="{{ '{%s}'|format(face.key)|upper }}"/>
    {% endfor %}
  </w:font>
  {% endfor %}
</w:fonts>
