//! `repair --write-code`: a repair is made in the literal, and in no other byte.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const REPAIR: &str = "repair --tests ui --from old.json --to new.json --json";

/// Two builds, in which the button `btnPay` gets the id `new_id`.
fn builds(new_id: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (file, id) in [("old.json", "btnPay"), ("new.json", new_id)] {
        let buttons = [("btnHelp", "Help"), ("btnBack", "Back"), (id, "Zqcanary")]
            .map(|(id, name)| json!({"control_type": "Button", "automation_id": id, "name": name}));
        let pane = json!({"control_type": "Pane", "automation_id": "till", "children": buttons});
        sandbox.write(file, json!({"control_type": "Window", "children": [pane]}).to_string());
    }
    sandbox
}

fn csharp(members: &str) -> String {
    format!("class Till {{\r\n  WindowsDriver<WindowsElement> s;\r\n  {members}\r\n}}\r\n")
}

fn python(body: &str) -> String {
    format!("from pywinauto import Application\nw = Application().window(title='Till')\n{body}\n")
}

/// The file after `--write-code`, and the first repair.
pub(crate) fn rewritten(file: &str, code: impl AsRef<[u8]>, new_id: &str) -> (Vec<u8>, Value) {
    let sandbox = builds(new_id);
    let path = format!("ui/{file}");
    sandbox.write(&path, code);
    let mut report = sandbox.run(&format!("{REPAIR} --write-code")).exits(0).json();
    (fs::read(sandbox.path(&path)).unwrap(), report["repairs"][0].take())
}

#[test]
fn a_red_gate_goes_green() {
    let sandbox = builds("btnPayNow");
    let ids = "static class Ids {\n  public const string Pay = \"btnPay\"; // not \"btnPay\"\n}\n";
    let till = csharp("object Pay => s.FindElementByAccessibilityId(Ids.Pay);");
    sandbox.write("ui/Ids.cs", ids).write("ui/Till.cs", &till);
    sandbox.write("uia-selectors.toml", "[project]\ntests = \"ui\"\nbaseline = \"base\"\n");
    sandbox.run("accept --dump old.json").exits(0);
    sandbox.run("--strict --dump new.json").exits(2);

    insta::assert_snapshot!(sandbox.run("repair --to new.json --write").exits(0));
    assert_eq!(sandbox.read("ui/Ids.cs"), ids);
    sandbox.run("repair --to new.json --write-code").exits(0);
    assert_eq!(sandbox.read("ui/Ids.cs"), ids.replacen("btnPay", "btnPayNow", 1));
    assert_eq!(sandbox.read("ui/Till.cs"), till);
    sandbox.run("accept --dump new.json").exits(0);
    sandbox.run("--strict --dump new.json").exits(0);
}

#[test]
fn each_form_of_literal_is_edited_in_place() {
    let java = "import io.appium.java_client.windows.WindowsDriver;\nclass T { WindowsDriver d;\n";
    let files = [
        ("A.cs", csharp(r#"void T() { s.FindElementByXPath(@"//*[@AutomationId=""btnPay""]"); }"#)),
        ("A.cs", csharp(r#"void T() { s.FindElementByXPath("//\u0042utton[@AutomationId=\"btnPay\"]"); }"#)),
        ("A.cs", csharp(r#"[DataRow("btnBack")] [DataRow("btnPay")] void T(string id) { s.FindElementByAccessibilityId(id); }"#)),
        ("A.cs", csharp("void Hit(string id) { Log(id); s.FindElementByAccessibilityId(id); }\n void T() { Hit(\"btnPay\"); }\n void U() { Hit(\"btnPay\"); }")),
        ("A.cs", csharp("object Get(string id) { if (id == null) throw new ArgumentException(id); var e = s.FindElementByAccessibilityId(id); Assert.IsNotNull(e, $\"no {id}\"); return e; }\n void T() { Get(\"btnPay\"); }")),
        ("A.cs", csharp("const string P = \"btnPay\";\n void T() { s.FindElementByAccessibilityId(P); }\n void U() { s.FindElementByXPath($\"//*[@AutomationId='{P}']\"); }")),
        ("A.cs", "using FlaUI.Core;\nclass A { void T(Window w) { w.FindFirstDescendant(cf => cf.ByAutomationId(\"btnPay\")); } }".to_owned()),
        ("T.java", format!("{java}@WindowsFindBy(accessibility = \"btnPay\") WebElement pay; }}")),
        ("T.java", format!("{java}void t() {{ d.findElementByXPath(\"\"\"\n    //Pane\n      /Button[@AutomationId='btnPay']\"\"\"); }} }}")),
        ("t.py", "from pywinauto import Application\nPAY = {'auto_id': r'btnPay', 'control_type': 'Button'}\ndef t(w):\n    w.child_window(**PAY).click()\n".to_owned()),
                ("A.cs", csharp("const string P = \"btnPay\";\n void T() { _logger.LogDebug(P); s.FindElementByXPath(\"//*[@AutomationId='\" + P + \"']\"); }")),
        ("T.java", format!("{java}void t() {{ d.findElementByXPath(String.format(\"//*[@AutomationId='%s']\", \"btnPay\")); }} }}")),
        ("t.robot", "*** Settings ***\nLibrary    ApplicationLibrary.DesktopLibrary\n*** Variables ***\n${PAY}    btnPay\n*** Test Cases ***\nT\n    Click Element    accessibility_id=${PAY}\n".to_owned()),
        ("t.js", "const caps = { platformName: 'Windows' };\nconst ids = { pay: `~btnPay` };\nit('t', () => $(ids.pay).click());".to_owned()),
        ("t.robot", "*** Settings ***\nLibrary    ApplicationLibrary.DesktopLibrary\n*** Variables ***\n${PAY}    accessibility_id=btnPay\n*** Test Cases ***\nT\n    Click Element    ${PAY}\n".to_owned()),
    ];
    for (file, code) in files {
        let (after, repair) = rewritten(file, &code, "btnPayNow");
        assert_eq!(
            String::from_utf8(after).unwrap(),
            code.replace("btnPay", "btnPayNow"),
            "{repair}"
        );
        assert_eq!(repair["written"], true);
    }
}

#[test]
fn the_new_value_is_in_the_languages_own_escapes() {
    // The files are all ASCII, and stay so where a string has escapes.
    for (file, old, new) in [
        ("A.cs", r#""//*[@Name=\"Zqcanary\"]""#, r#""//*[@AutomationId='btnPay\u00e9']""#),
        ("A.cs", r#"@"//*[@Name=""Zqcanary""]""#, r#"@"//*[@AutomationId='btnPayé']""#),
        (
            "A.cs",
            r#""/\u002f*[@Name='Zqcan\u0061ry']""#,
            r#""/\u002f*[@AutomationId='btnPay\u00e9']""#,
        ),
        ("t.js", r#"'//*[@Name="Zqcanary"]'"#, r"'//*[@AutomationId=\'btnPay\u00e9\']'"),
    ] {
        let sandbox = builds("btnPay");
        sandbox.write("old.json", sandbox.read("old.json").replace("btnPay", "btnPayé"));
        sandbox.write("new.json", sandbox.read("old.json").replace("Zqcanary", "Zqcanary!"));
        let [code, wanted] = [old, new].map(|path| match file {
            "A.cs" => csharp(&format!("void T() {{ s.FindElementByXPath({path}); }}")),
            _ => format!("const caps = {{ platformName: 'Windows' }};\n$({path}).click();"),
        });
        let path = format!("ui/{file}");
        let outcome = sandbox.write(&path, code).run(&format!("{REPAIR} --write-code"));
        assert_eq!(sandbox.read(&path), wanted, "{outcome}");
    }
}

#[test]
fn the_files_encoding_stays() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{FEFF}{text}").into_bytes(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("\r\n", "\r").into_bytes(),
        // Windows-1252, which nothing declares.
        |text| text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
    ];
    let code =
        csharp("/* Café, thé */ void T() { s.FindElementByAccessibilityId(\"btnPay\"); } // é");
    for encode in encodings {
        let (after, repair) = rewritten("A.cs", encode(&code), "btnPayNow");
        assert_eq!(after, encode(&code.replace("btnPay", "btnPayNow")), "{repair}");
    }
}

#[test]
fn it_declines_what_it_cannot_do_safely() {
    let find = "const string P = \"btnPay\";\nvoid T() { s.FindElementByAccessibilityId(P); }\n";
    let cases = [
        (
            csharp(r#"void T() { s.FindElementByAccessibilityId("btn" + "Pay"); }"#),
            "built-from-parts",
        ),
        (csharp(&format!("{find}void U() {{ Assert.AreEqual(P, s.Title); }}")), "shared"),
        (csharp(&format!("{find}void U() {{ var t = P + \"!\"; box.SendKeys(t); }}")), "shared"),
        (csharp(&format!("{find}bool U(string id) {{ return id == P; }}")), "shared"),
        (
            csharp(&format!("{find}void U() {{ s.FindElementByAccessibilityId(P + \"Hint\"); }}")),
            "shared",
        ),
        (
            csharp(&format!("{find}void U() {{ s.FindElementByAccessibilityId(P + Env.Row); }}")),
            "shared",
        ),
        (
            csharp(
                r#"[DataRow("btnPay")] void T(string id) { Assert.AreEqual(id, s.FindElementByAccessibilityId(id).Text); }"#,
            ),
            "shared",
        ),
        (
            csharp(
                r#"void T() { s.FindElementByXPath("//Pane/" + "Button[@AutomationId='btnPay']"); }"#,
            ),
            "built-from-parts",
        ),
    ];
    for (code, cause) in cases {
        let (after, repair) = rewritten("A.cs", &code, "btnPayNow");
        assert_eq!(String::from_utf8(after).unwrap(), code);
        assert_eq!(repair["declined"]["code"], cause, "{code}");
        assert_eq!(repair["written"], false);
    }
}

#[test]
fn a_literal_that_is_also_typed_or_asserted_stays() {
    let find = "const string P = \"btnPay\";\nvoid T() { s.FindElementByAccessibilityId(P); }\n";
    let robot = "*** Settings ***\nLibrary    ApplicationLibrary.DesktopLibrary\n*** Variables ***\n${PAY}    accessibility_id=btnPay\n*** Test Cases ***\nT\n";
    let files = [
        ("A.cs", csharp(&format!("{find}void U() {{ box.Text = P; }}"))),
        ("A.cs", csharp(&format!("{find}bool U(string id) {{ return P.Equals(id); }}"))),
        ("A.cs", csharp(&format!("{find}string U() {{ return captions[P]; }}"))),
        ("A.cs", csharp("void Hit(string id) { Assert.AreEqual(id, s.FindElementByAccessibilityId(id).Text); }\n void T() { Hit(\"btnPay\"); }")),
        ("t.js", "const caps = { platformName: 'Windows' };\nconst ID = 'btnPay';\nit('t', () => $(`~${ID}`).setValue(ID));".to_owned()),
        ("t.robot", format!("{robot}    Input Text    ${{PAY}}    ${{PAY}}\n")),
        ("t.robot", format!("{robot}    Click Element    ${{PAY}}\n    Should Be Equal    ${{PAY}}    ${{SEEN}}\n")),
    ];
    for (file, code) in files {
        let (after, repair) = rewritten(file, &code, "btnPayNow");
        assert_eq!(String::from_utf8(after).unwrap(), code);
        assert_eq!(repair["written"], false, "{code}");
    }
}

#[test]
fn a_literal_that_is_part_of_the_id_stays() {
    let sandbox = builds("payNowButton");
    sandbox.write("old.json", sandbox.read("old.json").replace("btnPay", "payButton"));
    let code = python("def t(d):\n    d.child_window(auto_id='payButton', control_type='Button')");
    sandbox.write("ui/t.py", &code).run(&format!("{REPAIR} --write-code")).exits(0);
    assert_eq!(sandbox.read("ui/t.py"), code.replace("payButton", "payNowButton"));
}

#[test]
fn another_copy_of_the_old_value_is_pointed_out() {
    let code = csharp(
        "void T() { s.FindElementByAccessibilityId(\"btnPay\"); }\nbool U() => s.PageSource.Contains(\"btnPay\");",
    );
    let (_, repair) = rewritten("A.cs", code, "btnPayNow");
    assert_eq!(repair["code_edits"], json!(["ui/A.cs:3"]));
    assert_eq!(repair["left_in_code"], json!(["ui/A.cs:4"]));
}

#[test]
fn two_literals_on_one_line_are_both_edited() {
    let sandbox = builds("btnPayNow");
    sandbox.write("new.json", sandbox.read("new.json").replace("btnHelp", "btnHelpMe"));
    let code = python(
        "def t(d, paid):\n    d.child_window(auto_id='btnHelp') if d.child_window(auto_id='btnPay').exists() else None",
    );
    sandbox.write("ui/t.py", &code).run(&format!("{REPAIR} --write-code")).exits(0);
    let wanted = code.replace("btnPay", "btnPayNow").replace("btnHelp", "btnHelpMe");
    assert_eq!(sandbox.read("ui/t.py"), wanted);
}

#[test]
fn one_refusal_does_not_hold_up_the_other_repairs() {
    let sandbox = builds("btnPayNow");
    sandbox.write("new.json", sandbox.read("new.json").replace("btnHelp", "btnHelpMe"));
    let code = python(
        "HELP = 'btnHelp'\ndef t(d):\n    d.child_window(auto_id=HELP).type_keys(HELP)\n    d.child_window(auto_id='btnPay').click()",
    );
    sandbox.write("ui/t.py", &code);
    let outcome = sandbox.run("repair --tests ui --from old.json --to new.json --write-code");
    insta::assert_snapshot!(outcome.exits(0));
    assert_eq!(sandbox.read("ui/t.py"), code.replace("btnPay", "btnPayNow"));
}

#[test]
fn it_needs_the_code() {
    let outcome = builds("btnPayNow").run("repair --from old.json --to new.json --write-code");
    assert!(outcome.exits(1).stderr.contains("--tests"));
}
