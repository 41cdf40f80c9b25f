{% set ooxml = "http://schemas.openxmlformats.org" %}
<w:drawing xmlns:w="{{ ooxml }}/wordprocessingml/2006/main" xmlns:wp="{{ ooxml }}/drawingml/2006/wordprocessingDrawing">
  <wp:inline distT="0" distB="0" distL="0" distR="0">
    <wp:extent cx="{{ size[0]|emu }}" cy="{{ size[1]|emu }}"/>
    <wp:docPr id="1" name="Chart" descr="{{ alt }}"/>
    <a:graphic xmlns:a="{{ ooxml }}/drawingml/2006/main">
      <a:graphicData uri="{{ ooxml }}/drawingml/2006/chart">
        <c:chart xmlns:c="{{ ooxml }}/drawingml/2006/chart" xmlns:r="{{ ooxml }}/officeDocument/2006/relationships" r:id="{{ link }}"/>
      </a:graphicData>
    </a:graphic>
  </wp:inline>
</w:drawing>
