name: Check UI Automation selectors
description: >
  Installs uia-selector-report, checks the selectors, and writes the reports and the job summary.
  The program stays on the PATH for later steps. The runner needs Python 3.9 or later.

inputs:
  wheels:
    description: >
      A folder that has the program's wheel for this runner. Without it, cargo builds the checkout
      that this action is in.
  dump:
    description: Dumps, folders or wildcards, one on each line. Leave it out on a pull request.
  partial:
    description: Whether the dumps show only some of the baseline's screens, as a shard's do.
    default: "false"
  app:
    description: Folders or files of the app's source, one on each line.
  tests:
    description: Folders or files of test code, one on each line.
  catalog:
    description: The catalog, if it is not uia-selectors.toml.
  baseline:
    description: The baseline folder, if the catalog does not name it.
  strict:
    description: Whether a broken selector fails the step.
    default: "true"
  arguments:
    description: Further arguments, one on each line, such as --deny=id-moved. No shell reads them.
  reports:
    description: The folder for report.html, report.json, report.md, report.sarif and junit.xml.
    default: uia-reports

outputs:
  exit-code:
    description: The check's exit code. It is empty if the program could not be installed.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    # Python, because a Windows runner may have neither Bash nor PowerShell 7.
    # Inputs travel in the environment, so that none can become code.
    - id: check
      shell: python
      env:
        INPUT_WHEELS: ${{ inputs.wheels }}
        INPUT_DUMP: ${{ inputs.dump }}
        INPUT_PARTIAL: ${{ inputs.partial }}
        INPUT_APP: ${{ inputs.app }}
        INPUT_TESTS: ${{ inputs.tests }}
        INPUT_CATALOG: ${{ inputs.catalog }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: |
        import os
        import runpy

        runpy.run_path(os.path.join(os.environ["GITHUB_ACTION_PATH"], "check.py"), run_name="__main__")
