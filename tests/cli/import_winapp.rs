//! `import` and `repair --write-code` on PowerShell that calls `winapp ui`.

use serde_json::json;

use crate::app::page;
use crate::import_cases::{assert_gives, assert_listed, import, only_entry};
use crate::sandbox::Sandbox;
use crate::write_code::rewritten;

fn scripts<'a>(codes: &[&'a str]) -> Vec<(&'static str, &'a str)> {
    codes.iter().map(|code| ("ps1", *code)).collect()
}

#[test]
fn a_selector_is_read_however_the_command_is_written() {
    let codes = [
        "winapp ui invoke btnSave -a $app.Id 2>$null | Out-Null",
        "WinApp.exe ui invoke -a Shop --json 'btnSave' 2>&1",
        "& winapp ui set-value \"btnSave\" 'other text' -a Shop *> $null",
        "& $winapp ui wait-for btnSave -a Shop -p Name --value Done -t 3000",
        "$tool = Find-Tool winapp; & $tool ui click btnSave --right -w $window",
        "& \"$PSScriptRoot\\bin\\winapp.exe\" ui focus btnSave -a Shop",
        ".\\bin\\winapp.exe ui hover btnSave -a Shop",
        "Start-Process winapp -Wait -ArgumentList 'ui', 'invoke', 'btnSave'",
        "Do-Thing 'x'\nFor-Each 1\nWhile-Busy\nData-Load 2\nwinapp ui invoke btnSave",
        "npx winapp ui invoke btnSave -a Shop",
        "winapp ui invoke `\r\n    btnSave `\r\n    -a Shop\r\n",
        "winapp\tui\tinvoke\tbtnSave -a Shop",
        "winapp ui send-keys 'ctrl+a' --target btnSave -a Shop",
        "winapp ui send-keys enter --target=btnSave -a Shop",
        "winapp ui drag btnSave 300,400 -a Shop",
        "winapp ui screenshot -a Shop -o (Join-Path $out 'a.png')\nwinapp ui inspect btnSave -d 2",
        "Test-Step 'saves' { $r = (winapp ui get-value btnSave --json | ConvertFrom-Json).text }",
        "Write-Host \"row $n #1\"; winapp ui invoke btnSave",
        "$n = $fast ? 1 : 2MB\n$m = $n ?? 3\nwinapp ui invoke btnSave -t $m",
        "# winapp ui invoke btnOld -a Shop\nwinapp ui invoke btnSave\nthrow 'winapp ui invoke failed'",
    ];
    assert_gives(&["btnSave"], &scripts(&codes));
}

#[test]
fn values_are_followed_through_variables_and_functions() {
    let codes = [
        "$Id = 'btnSave'; winapp ui invoke $ID",
        "$k = 'Save'; winapp ui invoke \"btn$k\"; winapp ui invoke btn$k; winapp ui invoke \"btn$($k)\"",
        "winapp ui invoke ('btn{0}' -f 'Save'); winapp ui invoke ('btn' + 'Save')",
        "$ids = @{ Save = 'btnSave' }; winapp ui invoke $ids.save; winapp ui invoke $ids['Save']",
        "$line = @('ui', 'invoke', 'btnSave'); $line += '-a', $app; & winapp @line",
        "function Set-Up { $script:id = 'btnSave' }\nfunction Go { winapp ui invoke $id }",
        "function Hit($Id, $App) { winapp ui invoke $id -a $App }\nhit btnSave $shop",
        "function Hit { param($App, [switch]$Slow, $Id) winapp ui invoke $Id }\nHit -Slow -App $a btnSave\nHit -I:'btnSave'",
        "function Hit($App, $Id = 'btnSave') { winapp ui invoke $Id }\nHit Shop",
        "function Hit($App, $Id) { winapp ui invoke $Id }\n$p = @{ Id = 'btnSave' }; Hit @p",
        "function Hit { param([Parameter(Position=1)]$App, [Parameter(Position=0)]$Id) winapp ui invoke $Id }\nHit btnSave Shop",
        "function Ui { & winapp ui @args -a Shop }\nUi invoke btnSave -t 5\nUi screenshot -o a.png",
        "function Ui([string[]]$Words) { winapp ui @Words }\nfunction Hit($Id, $More = @()) { Ui (@('invoke', $Id) + $More) }\nHit btnSave",
        "function Run($Words) { & $WinAppPath @Words }\nRun @('ui', 'invoke', 'btnSave')\nRun @('pack', $out)",
        "function Hit($Id, $W) { $t = if ($W) { @('-w', $W) } else { @('-a', $p) }; winapp ui invoke $Id @t }\nHit btnSave $dialog",
        "function Ui($Words) { $all = @('ui') + $Words; Invoke-Tool -Path $winapp -Arguments $all }\nUi 'invoke', 'btnSave'",
        "function W($Id, $Max) { $w = 'wait-for', $Id; if ($Max) { $w += '-t', $Max }; winapp ui @w }\nW btnSave (Get-Limit)",
        "$hit = { param($Id) winapp ui invoke $Id }\n& $hit btnSave",
        "function Do-Click($Id) { winapp ui invoke $Id }\nDo-Click btnSave",
        "function Hit([Alias('Sel', 'S')]$Id = 'other') { winapp ui invoke $Id }\nHit -Sel btnSave",
        "function Hit([Management.Automation.SwitchParameter]$F, $Id = 'other') { winapp ui invoke $Id }\nHit -F btnSave",
        "& $tool ui invoke btnSave\n$tool = 'winapp'",
        "function Get-Id { 'btnSave' }\nwinapp ui invoke (Get-Id)",
    ];
    assert_gives(&["btnSave"], &scripts(&codes));
}

#[test]
fn each_value_gives_an_entry() {
    let codes = [
        "foreach ($id in 'tab1', 'tab2') { winapp ui invoke $id }",
        "$all = @(\n'tab1'\n'tab2'\n)\nForEach ($id in $all) { Step $id { winapp ui invoke $id } }",
        "'tab1', 'tab2' | ForEach-Object { winapp ui invoke $_ }",
        "1..2 | % { winapp ui invoke \"tab$_\" }",
        "foreach ($row in @(@{ Id = 'tab1' }, [pscustomobject]@{ Id = 'tab2' })) { winapp ui invoke $row.Id }",
        "$t = [ordered]@{ tab1 = 1; tab2 = 2 }; foreach ($e in $t.GetEnumerator()) { winapp ui invoke $e.Key }",
        "$id = switch ($mode) { 'a' { 'tab1' } default { 'tab2' } }\nwinapp ui invoke $id",
        "function Go { winapp ui invoke $id }\n$id = 'tab1'; Go; $id = 'tab2'; Go",
        "winapp ui drag tab1 tab2 -a Shop",
    ];
    assert_gives(&["tab1", "tab2"], &scripts(&codes));
}

#[test]
fn filters_and_quotes_reach_the_query() {
    let wrapper = "function Hit($Id, $Root) { $w = @($Id); if ($Root) { $w += '--root', $Root }; winapp ui invoke @w }";
    assert_gives(
        &["Open", "Open --root Row"],
        &scripts(&[&format!("{wrapper}\nHit Open\nHit Open Row")]),
    );
    for (words, query) in [
        ("'It''s' --type Edit --root=\"Mail row\"", "It's --root 'Mail row' --type Edit"),
        ("\"`$5 #1\"", "$5 #1"),
        ("1001", "1001"),
        ("--class-name Grid", "--class-name Grid"),
    ] {
        let entry = only_entry("ps1", &format!("winapp ui click {words} -a Shop"));
        assert_eq!([&entry["query"], &entry["dialect"]], [query, "winapp"]);
    }
}

#[test]
fn what_the_script_expects_is_kept() {
    let has =
        "function Has($Id) { winapp ui wait-for $Id | Out-Null; return $LASTEXITCODE -eq 0 }\n";
    for (code, expect) in [
        ("winapp ui wait-for a", json!(null)),
        ("winapp ui wait-for a --gone", json!("optional")),
        ("winapp ui wait-for a --gone=false", json!(null)),
        ("winapp ui wait-for a\nif ($LASTEXITCODE -eq 0) { exit 0 }\nexit 1", json!(null)),
        (
            "winapp ui wait-for a\nif ($LASTEXITCODE -eq 0) { winapp ui invoke a }",
            json!("optional"),
        ),
        (&format!("{has}if (Has a) {{ throw 'x' }}"), json!("optional")),
        (&format!("{has}if (Has a) {{ winapp ui invoke a }}"), json!("optional")),
        (&format!("{has}if (-not (Has a)) {{ throw 'x' }}"), json!(null)),
        (&format!("{has}if (Has a) {{ winapp ui invoke a }} else {{ throw 'x' }}"), json!(null)),
        (&format!("{has}Assert (Has a)"), json!(null)),
        ("winapp ui search a", json!("some")),
        (
            "$r = winapp ui search a --json | ConvertFrom-Json\nif ($r.matchCount -gt 0) { throw 'x' }",
            json!("optional"),
        ),
        (
            "$r = winapp ui search a --json | ConvertFrom-Json\nif ($r.matchCount -eq 0) { throw 'x' }",
            json!("some"),
        ),
        ("winapp ui wait-for a; if ($LASTEXITCODE -eq 0) { Close-Tip }", json!("optional")),
        ("winapp ui wait-for a; if ($LASTEXITCODE -ne 0) { $failed++ }", json!(null)),
        ("while ($true) { winapp ui wait-for a; if ($LASTEXITCODE -eq 0) { break } }", json!(null)),
        (
            "function W($Id, [switch]$Gone) { $w = @($Id); if ($Gone) { $w += '--gone' }; winapp ui wait-for @w }\nW a -Gone",
            json!("optional"),
        ),
    ] {
        assert_eq!(only_entry("ps1", code)["expect"], expect, "{code}");
    }
}

#[test]
fn a_call_that_cannot_be_read_is_listed() {
    let codes = [
        "winapp ui invoke $found.selector -a Shop",
        "winapp ui invoke $env:TARGET",
        "winapp ui invoke btnSave @filters",
        "winapp ui invoke btnSave --root (Get-Row)",
        "winapp ui invoke --new-option x btnSave",
        "winapp ui twirl btnSave",
        "winapp ui invoke a\"b c\"",
        "winapp ui invoke (1 +* ) -a Shop",
        "function Hit($Id) { winapp ui invoke $Id }",
        "$ids = @('a'); $ids.Add('b'); foreach ($id in $ids) { winapp ui invoke $id }",
        "'a' | % { $_ }; Get-Rows | Where-Object { winapp ui invoke $_ }",
        "Invoke-Expression \"winapp ui invoke btnSave -a Shop\"",
        "Invoke-Expression 'winapp ui invoke btnSave'",
        "cmd /c \"winapp ui invoke btnSave\"",
        "Set-Alias wa winapp\nwa ui invoke btnSave",
        "function Ids { 'btnA'; 'btnB' }; foreach ($id in Ids) { winapp ui invoke $id }",
        "Start-Process winapp -ArgumentList 'ui invoke btnSave'",
    ];
    assert_listed("case.ps1:1: skipped", &scripts(&codes));
}

#[test]
fn no_id_is_made_of_a_caption_or_a_slug() {
    let code = "winapp ui invoke Zqcanary\nwinapp ui invoke btn-zqcanary-3fa2\n\
        $t = @{ Zqcanary = 'Zqcanary two' }\nwinapp ui invoke $t.Zqcanary\nwinapp ui invoke btnSave";
    let (entries, _) = import("ps1", code);
    let mut ids: Vec<_> = entries.iter().filter_map(|entry| entry["id"].as_str()).collect();
    ids.sort_unstable();
    assert_eq!(ids, ["btn_save", "case_element", "case_element_2", "case_element_3"]);
}

#[test]
fn a_suite_may_span_files_in_any_encoding() {
    let sandbox = Sandbox::new();
    let helpers = "\u{FEFF}$Save = 'btnSave'\r\nfunction Invoke-Cli { & winapp @args }\r\n";
    let helpers: Vec<u8> = helpers.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("ui/Helpers.psm1", helpers);
    sandbox.write("ui/Save.ps1", "Import-Module $PSScriptRoot\\Helpers.psm1\nInvoke-Cli ui invoke $save\nOpen-Tab -Id tabHome\n");
    sandbox.run("import ui --out c.json --wrapper Open-Tab=accessibility-id").exits(0);
    let catalog = sandbox.read_json("c.json");
    let entries = catalog["selector"].as_array().unwrap().iter();
    let found: Vec<_> =
        entries.map(|it| json!([it["dialect"], it["query"], it["source"]])).collect();
    assert_eq!(
        found,
        [
            json!(["winapp", "btnSave", "ui/Save.ps1:2"]),
            json!(["winapp", "tabHome", "ui/Save.ps1:3"])
        ]
    );
}

#[test]
fn a_script_that_only_calls_a_declared_wrapper_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ps1", "Click-Ui btnSave");
    sandbox.run("import a.ps1 --out c.json --wrapper Click-Ui=accessibility-id").exits(0);
    assert_eq!(sandbox.read_json("c.json")["selector"][0]["query"], "btnSave");
}

#[test]
fn the_apps_source_is_searched_as_winapp_searches() {
    let sandbox = Sandbox::new();
    let controls = r#"<Button x:Name="OKButton"/><Button x:Name="btnExportCsv" Content="Open in OneDrive"/>
        <TextBox x:Name="Editor"/><Button AutomationProperties.AutomationId="Nav.All"/>
        <Button AutomationProperties.AutomationId="{x:Bind local:Ids.Of('SlotFilter', Slot)}"/>"#;
    let selectors = "'OKButton', 'Nav.All', 'Editor', 'BtnExport', 'OneDrive', 'SlotFilter_Hair'";
    sandbox.write("ui/a.ps1", format!("foreach ($id in {selectors}) {{ winapp ui invoke $id }}"));
    sandbox.write("app/Main.xaml", page(controls));
    let check = "--strict --app app --tests ui";
    assert!(sandbox.run(check).exits(0).to_string().contains("guarding 3 of 6"));
    sandbox.run("accept --app app --tests ui").exits(0);
    for (old, new, code) in [
        ("OKButton", "YesButton", 2),
        ("Nav.All", "Nav.Every", 2),
        ("Editor", "Body", 5),
        ("Editor", "NoteEditor", 0),
    ] {
        sandbox.write("app/Main.xaml", page(&controls.replace(old, new))).run(check).exits(code);
    }
}

#[test]
fn build_scripts_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("ui/a.py", "driver.find_element_by_name('a')");
    let before = sandbox.run("import ui --check").to_string();
    sandbox.write("ui/build.ps1", "& winapp @packArgs\nInstall-Tool chromedriver\nif ((((");
    sandbox.write("ui/blob.ps1", [0; 64]).write("ui/deep.psm1", "(".repeat(5000));
    assert_eq!(sandbox.run("import ui --check").to_string(), before);
}

#[test]
fn a_repair_keeps_the_quotes_and_adds_them_where_needed() {
    for code in [
        "winapp ui invoke btnPay -a Till\r\n",
        "winapp ui invoke 'btnPay'; winapp ui wait-for \"btnPay\" --type Button",
        "winapp ui invoke btnPay --root till",
        "winapp ui drag btnPay btnHelp",
        "winapp ui send-keys enter --target=btnPay",
        "$Pay = 'btnPay'\nWrite-Host \"at $Pay\"\nwinapp ui invoke $pay",
        "function Ui($Words) { winapp ui @Words; if ($LASTEXITCODE) { throw \"$($Words -join ' ')\" } }\nUi @('invoke', 'btnPay')",
    ] {
        let (bytes, repair) = rewritten("a.ps1", code, "payBtn");
        assert_eq!(String::from_utf8(bytes).unwrap(), code.replace("btnPay", "payBtn"), "{repair}");
    }
    for (old, new) in [("btnPay", "'payBtn$it''s'"), ("\"btnPay\"", "\"payBtn`$it's\"")] {
        let (bytes, repair) =
            rewritten("a.ps1", format!("winapp ui invoke {old} -a Till"), "payBtn$it's");
        assert_eq!(
            String::from_utf8(bytes).unwrap(),
            format!("winapp ui invoke {new} -a Till"),
            "{repair}"
        );
    }
}

#[test]
fn a_root_is_repaired() {
    for root in ["--root btnPay", "--root='btnPay'"] {
        let sandbox = Sandbox::new();
        for (file, id) in [("old.json", "btnPay"), ("new.json", "payBtn")] {
            let label = json!({"control_type": "Text", "automation_id": "lblSum"});
            let buttons = [id, "btnBack"].map(|own| {
                let name = if own == id { "Zqcanary" } else { "Back" };
                json!({"control_type": "Button", "automation_id": own, "name": name, "children": [label]})
            });
            sandbox.write(file, json!({"control_type": "Window", "children": buttons}).to_string());
        }
        let code = format!("winapp ui get-value lblSum {root} -a Till");
        let outcome = sandbox
            .write("a.ps1", &code)
            .run("repair --tests a.ps1 --from old.json --to new.json --write-code");
        assert_eq!(sandbox.read("a.ps1"), code.replace("btnPay", "payBtn"), "{outcome}");
    }
}

#[test]
fn a_value_that_is_also_typed_is_not_edited() {
    let code = "$id = 'btnPay'\nwinapp ui invoke $id\nwinapp ui set-value btnHelp $id";
    let (bytes, repair) = rewritten("a.ps1", code, "payBtn");
    assert!(bytes == code.as_bytes() && repair.to_string().contains("shared"), "{repair}");
}
