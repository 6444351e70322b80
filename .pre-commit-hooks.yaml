# Both hooks run the `emend` on the PATH. pre-commit cannot install a binary from a Cargo workspace.
- id: emend
  name: emend
  description: Check the English in documents.
  entry: emend check
  language: system
  files: (?i)\.(txt|text|md|markdown|html?|xhtml|tex|ltx|typ)$
  exclude: (^|/)(CMakeCache|CMakeLists|constraints|requirements|robots)[^/]*\.txt$
  # Each process loads the model, and uses every core.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
- id: emend-commit-message
  name: emend (commit message)
  description: Check the English in a commit message.
  entry: emend check --syntax git-commit
  language: system
  stages: [commit-msg]
