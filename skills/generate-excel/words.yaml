asks:
  - {say: "excel, xlsx, excel (sheet|file|table|document)", role: format, qualifies: true}
  - say: spreadsheet, workbook, tracker, budget, ledger, timesheet, rota, google sheet
  - {say: "sheet", role: kind}
reads:
  - say: totals, total row, total [row] at the (bottom|end)
holds: [draw-chart]
