<#
.SYNOPSIS
Runs the tests, writes the sample's reports, and checks that they hold no visible text and name no
action.

.NOTES
Keep this file in UTF-8 with a byte order mark. Without one, Windows PowerShell 5.1 reads the title
below in the system's code page, and the search for it can never fail.
#>
#Requires -Version 5.1
[CmdletBinding()]
param()

Set-StrictMode -Version 3.0
$ErrorActionPreference = 'Stop'

$dump = 'testdata/n12r-2026-07-09-uia-redacted.json'
$catalog = 'src/selector/catalog/sample.toml'
$json = 'runs/n14-selector-report/n12r-selector-report.json'
$markdown = 'runs/n14-selector-report/n12r-selector-report.md'
$title = '国网甘肃省电力公司'
$expected = [ordered]@{
    ok              = $true
    catalog_size    = 10
    matched_count   = 10
    unmatched_count = 0
    ambiguous_count = 0
}
$forbidden = @(
    '"name"'
    '"value"'
    $title
    'send_after_approval'
    'send_file_after_approval'
    'receive_file_after_approval'
    'open_conversation'
    'InvokePattern'
    'ValuePattern.SetValue'
)

function Invoke-Cargo([string[]] $Arguments, [string] $Failure) {
    # Cargo reports progress on stderr, which 5.1 takes for an error when it is redirected.
    $ErrorActionPreference = 'Continue'
    & cargo @Arguments
    if ($LASTEXITCODE -ne 0) { throw "$Failure (exit code $LASTEXITCODE)" }
}

function Read-Report([string] $Path) {
    if (-not (Test-Path -LiteralPath $Path)) { throw "$Path was not written" }
    Get-Content -LiteralPath $Path -Raw -Encoding UTF8
}

Push-Location -LiteralPath (Split-Path -Parent $PSScriptRoot)
try {
    if ($title[0] -ne [char] 0x56FD) { throw 'this script must be saved as UTF-8 with a BOM' }
    if (-not (Get-Command cargo -ErrorAction SilentlyContinue)) {
        throw 'cargo was not found on PATH; install Rust first'
    }

    Invoke-Cargo @('test') 'the tests did not pass'

    # A report from an earlier run must not pass for this one's.
    foreach ($path in $json, $markdown) {
        if (Test-Path -LiteralPath $path) { Remove-Item -LiteralPath $path }
    }
    # The catalog is named so that a uia-selectors.toml in the checkout does not take its place.
    Invoke-Cargo @(
        'run', '--quiet', '--', '--dump', $dump, '--catalog', $catalog,
        '--out-json', $json, '--out-md', $markdown, '--strict'
    ) 'the strict check did not pass'

    foreach ($path in $json, $markdown) {
        $contents = Read-Report $path
        foreach ($text in $forbidden) {
            if ($contents.Contains($text)) { throw "$path contains $text" }
        }
    }

    $report = Read-Report $json | ConvertFrom-Json
    foreach ($key in $expected.Keys) {
        if ($report.$key -ne $expected[$key]) { throw "$key is not $($expected[$key]) in $json" }
    }
}
catch {
    $Host.UI.WriteErrorLine("N14 UIA selector report verification failed: $_")
    exit 1
}
finally {
    Pop-Location
}

Write-Output 'N14 UIA selector report verification passed.'
