# docs/install.md shows how to use these. Both run on every commit, since pre-commit's file filters
# do not see a deleted file, and deleting a page can break a selector.
- id: uia-selector-report
  name: Check UI Automation selectors
  description: Runs the uia-selector-report that is on the PATH.
  entry: uia-selector-report --strict
  language: system
  pass_filenames: false
  always_run: true

- id: uia-selector-report-cargo
  name: Check UI Automation selectors
  description: Builds uia-selector-report on first use, which needs Rust and a C compiler.
  entry: uia-selector-report --strict
  language: rust
  pass_filenames: false
  always_run: true
