level: atomic
inputs: [text]
fresh: true
output: {type: text, subtype: notes}
params:
  query: {type: string, description: "The words to search for. By default, the prompt."}
  max_results: {type: integer, min: 1, max: 20, default: 5, description: "The most pages to return."}
  within: {type: string, choices: [day, month, year], description: "Only pages from the last day, month or year."}
  sites: {type: list, description: "Only these domains, such as nasa.gov."}
