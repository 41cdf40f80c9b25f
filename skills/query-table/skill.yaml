level: atomic
inputs: [document, code, text]
needs: [document, code, text]
output: {type: document, subtype: table}
params:
  sql: {type: string, description: "One SELECT over t1, t2 and so on. Unset, the host model writes it from the prompt."}
  queries: {type: object, description: "Several SELECTs by name, each giving NAME.csv."}
  decimal_mark: {type: string, choices: [point, comma], description: "For numbers such as 1.234, if the user says."}
  date_order: {type: string, choices: [dmy, mdy], description: "For dates such as 01/02/2024, if the user says."}
