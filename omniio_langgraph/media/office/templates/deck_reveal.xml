{# PowerPoint's "Appear" effect, by paragraph. Each click is a list of a shape's id and one of its paragraphs. #}
{% set ids = namespace(last=2) %}
{% macro next_id() %}{% set ids.last = ids.last + 1 %}{{ ids.last }}{% endmacro %}
{% macro starts(delay) %}<p:stCondLst><p:cond delay="{{ delay }}"/></p:stCondLst>{% endmacro %}
<p:timing xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main">
  <p:tnLst><p:par><p:cTn id="1" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>
    <p:seq concurrent="1" nextAc="seek">
      <p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst>
        {% for click in clicks %}
        <p:par><p:cTn id="{{ next_id() }}" fill="hold">{{ starts("indefinite") }}<p:childTnLst>
          <p:par><p:cTn id="{{ next_id() }}" fill="hold">{{ starts(0) }}<p:childTnLst>
            {% for shape, at in click %}
            <p:par><p:cTn id="{{ next_id() }}" presetID="1" presetClass="entr" presetSubtype="0" fill="hold" grpId="0" nodeType="{{ 'clickEffect' if loop.first else 'withEffect' }}">
              {{ starts(0) }}
              <p:childTnLst><p:set>
                <p:cBhvr>
                  <p:cTn id="{{ next_id() }}" dur="1" fill="hold">{{ starts(0) }}</p:cTn>
                  <p:tgtEl><p:spTgt spid="{{ shape }}"><p:txEl><p:pRg st="{{ at }}" end="{{ at }}"/></p:txEl></p:spTgt></p:tgtEl>
                  <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>
                </p:cBhvr>
                <p:to><p:strVal val="visible"/></p:to>
              </p:set></p:childTnLst>
            </p:cTn></p:par>
            {% endfor %}
          </p:childTnLst></p:cTn></p:par>
        </p:childTnLst></p:cTn></p:par>
        {% endfor %}
      </p:childTnLst></p:cTn>
      <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
      <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
    </p:seq>
  </p:childTnLst></p:cTn></p:par></p:tnLst>
  <p:bldLst>{% for shape in shapes %}<p:bldP spid="{{ shape }}" grpId="0" uiExpand="1" build="p"/>{% endfor %}</p:bldLst>
</p:timing>
