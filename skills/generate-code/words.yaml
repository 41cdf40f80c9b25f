asks:
  - {say: script, given: code}
  - say: >-
      program, programme, code, function, class, algorithm, app, application, unit test, regex, query, source code,
      code (snippet|file|example), snippet, cli, api, module, library, game,
      (python|bash|shell|javascript|js|typescript|node|ruby|perl|php|powershell|lua|r|sql) (script|file)
    via: notes
  - {say: "implement, refactor, debug", role: verb, via: notes}
  - {say: "python, javascript, typescript, sql", role: format, via: notes}
reads:
  - say: python, rust, javascript, typescript, java, golang, sql, bash, ruby, php, swift, kotlin, c++, c#, lua, haskell
    params: {language: $0}
holds: [generate-code, generate-image, draw-chart, write]
