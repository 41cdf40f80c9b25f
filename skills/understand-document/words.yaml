files: >-
  document, doc, pdf, paper, report, deck, presentation, slide, spreadsheet, sheet, workbook, table, csv, json, data, article,
  receipt, invoice, contract, cv, resume, note, text, code, script, letter, book, manual, minutes, page, template,
  email, archive, notebook
reads:
  - {say: "how many (pages|slides|sheets|words) (are there|is it|is this|does it have), page count", params: {detail: facts}}
  - {say: "encod(ing is|ed in|ed as|ing) <word>, <word> encod(ing|ed)", params: {encoding: $1}}
