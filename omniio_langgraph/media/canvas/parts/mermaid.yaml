# Mermaid's settings: tighter than its own, since a diagram is shrunk until it fits.
theme: base
look: classic
htmlLabels: false
securityLevel: strict
flowchart: {htmlLabels: false, nodeSpacing: 28, rankSpacing: 36, padding: 12, minNodeWidth: 40, wrappingWidth: 170}
state: {nodeSpacing: 28, rankSpacing: 36, minNodeWidth: 40}
sequence: {mirrorActors: false, actorMargin: 36, width: 120, height: 62, diagramMarginX: 8, diagramMarginY: 8}
timeline: {leftMargin: 60}
gantt: {useWidth: 900, fontSize: 16, sectionFontSize: 16, barHeight: 30, barGap: 8, leftPadding: 130, rightPadding: 40,
        axisFormat: "%e %b"}
