asks:
  - {say: "sql query", given: document}
