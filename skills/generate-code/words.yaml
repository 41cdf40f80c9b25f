asks:
  - {say: script, given: code}
  - say: >-
      program, code, function, class, algorithm, app, application, unit test, regex, query, source code,
      code (snippet|file|example), snippet, cli, api, module, game, dockerfile, makefile, macro, scraper,
      (config|configuration|yaml|toml) file, stylesheet, (react|vue|svelte|web) component,
      (python|bash|shell|javascript|js|typescript|node|ruby|perl|php|powershell|lua|r|sql) (script|file|library),
      library (that|which)
    via: notes
  - {say: "implement, refactor, debug", role: verb, via: notes}
  - {say: "python, javascript, typescript, sql, bash, powershell", role: format, qualifies: true, via: notes}
  - say: fix, add, rewrite, optimi(s|z)e, port, convert, rename, comment, simplify, clean up, tidy, speed ... up, update
    role: verb
    given: code
    via: notes
  - {say: "(corrected|fixed|working|updated|revised|patched) (version|copy|file)", given: code, via: notes}
  - {say: "test, docstring", given: code, via: notes}
reads:
  - say: python, rust, javascript, typescript, java, golang, sql, bash, ruby, php, swift, kotlin, c++, c#, lua, haskell
    params: {language: $0}
unless: (dress|promo|discount|voucher|zip|post|postal|area|door|colo[u]r|morse|qr|bar) code
