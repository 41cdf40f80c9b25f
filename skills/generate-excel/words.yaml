asks:
  - {say: "excel, xlsx, excel (sheet|file|table|document)", role: format}
  - say: spreadsheet, workbook, tracker, budget
  - {say: "sheet", role: kind}
holds: [draw-chart, generate-excel, write]
