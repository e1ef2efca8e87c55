//! Every format, as people save it: `testdata/formats` holds one synthetic window in each.

use std::fs;

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

use crate::sandbox::{CANARY, Outcome, Sandbox, project_path};

/// Path, control type, id and name length.
pub(crate) const WINDOW: [&str; 6] = [
    "root Window OrderDesk 15",
    "root/0 ToolBar barMain 0",
    "root/0/0 Button btnSave 24",
    "root/0/1 Edit txtFind 11",
    "root/1 List lstOrders 0",
    "root/1/0 ListItem  16",
];

pub(crate) fn sample(name: &str) -> String {
    fs::read_to_string(project_path("testdata/formats").join(name)).unwrap()
}

pub(crate) fn text_samples() -> Vec<(String, String)> {
    let files = fs::read_dir(project_path("testdata/formats")).unwrap();
    let mut names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.ends_with(".a11ytest"));
    names.sort();
    assert!(names.len() > 10);
    names.into_iter().map(|name| (sample(&name).replace('\u{FEFF}', ""), name)).collect()
}

pub(crate) fn tree(dump: impl AsRef<[u8]>, flags: &str) -> Outcome {
    Sandbox::new().write("dump", dump).run(&format!("tree dump --json {flags}"))
}

pub(crate) fn lines(outcome: &Outcome) -> Vec<String> {
    let line = |e: &serde_json::Value| {
        let word = |key: &str| e[key].as_str().unwrap().to_owned();
        format!(
            "{} {} {} {}",
            word("path"),
            word("control_type"),
            word("automation_id"),
            e["name_length"]
        )
    };
    outcome.json()["elements"].as_array().unwrap().iter().map(line).collect()
}

pub(crate) fn outline(dump: impl AsRef<[u8]>) -> Vec<String> {
    lines(&tree(dump, "").exits(0))
}

pub(crate) fn refusal(dump: impl AsRef<[u8]>) -> String {
    tree(dump, "").exits(1).stderr.replace("error: load dump: ", "").trim().to_owned()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_format_gives_the_same_window_however_it_is_saved() {
    for (text, name) in text_samples() {
        let noise = format!(
            "<bound method of {CANARY}>\n[INFO] <module> -> {{'a': 1}}\n{{\"level\": \"info\"}}\n\n"
        );
        let saved = [
            ("as it is", text.clone().into_bytes()),
            ("with a BOM", format!("\u{FEFF}{text}").into_bytes()),
            ("with CR", text.replace('\n', "\r").into_bytes()),
            ("with CRCRLF", text.replace('\n', "\r\r\n").into_bytes()),
            ("without a last line end", text.trim_end().into()),
            (
                "by PowerShell",
                utf16(&format!("\u{FEFF}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
            ),
            ("as UTF-16LE", utf16(&text, u16::to_le_bytes)),
            ("as UTF-16BE", utf16(&text, u16::to_be_bytes)),
            ("among log lines", format!("{noise}{text}\nProcess finished\n").into_bytes()),
        ];
        for (how, bytes) in saved {
            let outcome = tree(bytes, "");
            assert_eq!(outcome.stderr, "", "{name} {how}");
            assert_eq!(lines(&outcome), WINDOW, "{name} {how}");
        }
    }
}

#[test]
fn an_archive_gives_its_snapshot_and_a_cut_one_is_refused() {
    let archive = fs::read(project_path("testdata/formats/axe.a11ytest")).unwrap();
    assert_eq!(outline(&archive), WINDOW);
    assert_eq!(refusal(&archive[..200]), "dump: the archive is cut off, encrypted or damaged");
}

#[test]
fn markup_may_follow_a_log_prefix_on_its_line() {
    for name in ["page-source.xml", "native.json"] {
        assert_eq!(outline(format!("10:00:01 [INFO] tree: {}", sample(name))), WINDOW);
    }
}

#[test]
fn a_prefix_on_every_line_changes_nothing() {
    let prefixes = [
        "2026-07-09T10:00:N.1234567Z ",
        "ui\tRun tests\t2026-07-09T10:00:N.12Z ",
        "2026-07-09 10:00:N,123 - walk - INFO - ",
        "[10:00:N INF] ",
        "7/9/2026 9:00:N AM ",
        "INFO:root:",
        "tests_1  | ",
    ];
    for (text, name) in text_samples() {
        for prefix in prefixes {
            let mut log = String::new();
            for (number, line) in ["Starting"].into_iter().chain(text.lines()).enumerate() {
                log += &format!("{}{line}\n", prefix.replace(":N", &format!(":{number}")));
            }
            let outcome = tree(log, "");
            assert_eq!(outcome.stderr, "", "{name} {prefix}");
            assert_eq!(lines(&outcome), WINDOW, "{name} {prefix}");
        }
    }
}

/// The samples that have one element a line, or a few lines for each.
fn logs() -> Vec<(String, String)> {
    let mut samples = text_samples();
    samples.retain(|(_, name)| name.ends_with(".txt") || name.ends_with(".csv"));
    samples
}

#[test]
fn a_wrapped_log_loses_no_element_in_silence() {
    for (text, name) in logs() {
        for width in (12..130).step_by(3) {
            let mut wrapped = String::new();
            for line in text.lines() {
                for piece in line.chars().collect::<Vec<_>>().chunks(width) {
                    wrapped.extend(piece.iter().chain(&['\n']));
                }
            }
            let outcome = tree(wrapped, "");
            if outcome.code == 0 && !outcome.stderr.contains("cut-off") {
                assert_eq!(lines(&outcome).len(), WINDOW.len(), "{name} at {width}");
            }
        }
    }
}

#[test]
fn a_log_that_ends_in_zeros_is_cut_off() {
    for (text, name) in logs() {
        let lost = text.find("lstOrders").unwrap();
        let (kept, rest) = text.split_at(text.split_at(lost).0.rfind('\n').unwrap() + 1);
        let zeros = "\0".repeat(5000);
        let outcome = tree(format!("{kept}{zeros}"), "").exits(0);
        assert_eq!(lines(&outcome)[..4], WINDOW[..4], "{name}");
        assert!(outcome.stderr.contains("cut-off"), "{name}: {outcome}");
        tree(format!("{kept}{zeros}{rest}"), "").exits(1);
    }
}

#[test]
fn the_last_of_several_captures_is_used() {
    let lines_of_text = ["pywinauto.txt", "uiautomation.txt", "outline.txt", "autohotkey.txt"];
    for name in lines_of_text.into_iter().chain(["page-source.xml", "native.json", "table.csv"]) {
        let outcome = tree(sample(name).replace("btnSave", "btnOld") + &sample(name), "").exits(0);
        assert_eq!(lines(&outcome), WINDOW, "{name}");
        assert!(outcome.stderr.contains("several-captures: dump: it holds 2"), "{outcome}");
    }
}

#[test]
fn an_unmarked_code_page_keeps_its_structure_and_is_decoded_when_named() {
    // The Chinese and Japanese words end in the byte of a backslash.
    let pages: [(&Encoding, &str, &str); 4] = [
        (GBK, "cp936", "運籠"),
        (SHIFT_JIS, "cp932", "予表"),
        (EUC_KR, "cp949", "찾기"),
        (WINDOWS_1252, "cp1252", "où"),
    ];
    for (page, label, word) in pages {
        for name in ["pywinauto.txt", "uiautomation.txt", "page-source.xml", "native.json"] {
            let text = sample(name).replace("查找", word).replace('é', "e");
            let bytes = page.encode(&text).0;
            assert_eq!(lines(&tree(&bytes, &format!("--encoding {label}")).exits(0)), WINDOW);
            let unmarked = tree(&bytes, "");
            assert!(unmarked.stderr.contains("--encoding"), "{unmarked}");
            if name != "native.json" {
                assert_eq!(lines(&unmarked)[2..4], [WINDOW[2], "root/0/1 Edit txtFind 0"]);
            }
        }
    }
}

#[test]
fn a_code_page_that_does_not_fit_is_not_trusted() {
    let text = sample("pywinauto.txt").replace("查找", "où");
    let outcome = tree(WINDOWS_1252.encode(&text).0, "--encoding cp949").exits(0);
    assert!(outcome.stderr.contains("unknown-encoding"), "{outcome}");
    assert_eq!(lines(&outcome)[3], "root/0/1 Edit txtFind 0");
}

#[test]
fn a_declared_code_page_counts_only_if_the_file_is_not_utf8() {
    let text = sample("page-source.xml").replace("utf-16", "gb2312");
    assert_eq!(outline(GBK.encode(&text).0), WINDOW);
    assert_eq!(outline(GBK.encode(&text.replace("gb2312", "cp936")).0), WINDOW);
    assert_eq!(outline(text), WINDOW);
}

#[test]
fn one_encoding_holds_for_a_whole_file_or_pipe() {
    // In GBK the first name is also valid UTF-8. The next that is not comes chunks later.
    let dump = format!(
        r#"{{"control_type": "Window", "name": "目录", {}"children": [{{"name": "查找"}}]}}"#,
        " ".repeat(200_000)
    );
    let bytes = GBK.encode(&dump).0.into_owned();
    let sandbox = Sandbox::new();
    sandbox.write("dump", &bytes);
    for dump in ["dump", "-"] {
        let arguments = ["query", dump, "/Window[@Name='目录']", "--encoding", "gbk", "--json"];
        let outcome = Outcome::of(sandbox.command(&arguments).write_stdin(bytes.clone()));
        assert_eq!(outcome.json()["status"], "matched");
    }
}

#[test]
fn a_false_utf8_mark_and_a_cut_character_do_not_stop_a_log() {
    let text = sample("pywinauto.txt").replace('é', "e");
    let marked = [b"\xEF\xBB\xBF", &*GBK.encode(&text).0].concat();
    assert_eq!(lines(&tree(marked, "--encoding 936").exits(0)), WINDOW);
    let cut = tree([text.as_bytes(), &"查".as_bytes()[..2]].concat(), "").exits(0);
    assert_eq!(lines(&cut), WINDOW);
    assert_eq!(cut.stderr, "");
}

#[test]
fn references_and_escapes_that_standards_forbid_are_read() {
    let xml = r#"<Button AutomationId="a" Name="&#x0;&#xD83D;&#xDE00;&#xD83D;& &nbsp;"/>"#;
    assert_eq!(outline(xml), ["root Button a 11"]);
    let json =
        r#"{"control_type": 50000, "name": "\ud83d\ude00\ud83d", "bounds": [Infinity, NaN, 0, 0]}"#;
    assert_eq!(outline(json), ["root Button  2"]);
}

#[test]
fn harmless_faults_in_xml_are_read() {
    for markup in ["<!DOCTYPE>", "<!note>", "<!-->", "<?>", "<!-- a -- b -->", "a & b", "<![if]]>"]
    {
        let xml = format!("<Pane AutomationId = 'a' Name='>'>{markup}</Pane\n>");
        assert_eq!(outline(xml), ["root Pane a 1"], "{markup}");
    }
    for xml in ["<Pane AutomationId='a'></Pane\u{C}>", "<Pane Name=''><Pane\u{C}></Pane></Pane>"] {
        assert!(outline(xml)[0].starts_with("root Pane"), "{xml}");
    }
}

#[test]
fn a_stray_quote_or_bracket_in_xml_is_refused_where_it_stands() {
    for (tag, column) in [
        (r#"<Edit Name="5" disk"/>"#, 20),
        (r#"<Edit Name="a"AutomationId="Zqcanary"/>"#, 15),
        (r#"<Edit Name="a<b"/>"#, 14),
        (r#"<Edit Name=a/>"#, 12),
    ] {
        let error = refusal(format!("<Pane AutomationId=\"a\">\n{tag}\n</Pane>"));
        let expected = format!("dump: line 2, column {column}: ill-formed XML: a tag is broken");
        assert!(error.starts_with(&expected), "{error}");
    }
}

#[test]
fn keys_may_come_in_any_order() {
    for name in ["native.json", "pascal-case.json", "loose-keys.json", "axe.snapshot"] {
        let sorted: serde_json::Value =
            serde_json::from_str(sample(name).trim_start_matches('\u{FEFF}')).unwrap();
        assert_eq!(outline(sorted.to_string()), WINDOW, "{name}");
    }
}

#[test]
fn home_made_shapes() {
    let pair = ["root Window  0", "root/0 Button b 0"];
    let (window, button) =
        (r#""control_type": "Window""#, r#""control_type": "Button", "auto_id": "b""#);
    for dump in [
        format!(r#"[{{{window}, "depth": 1}}, {{{button}, "depth": 2.0}}]"#),
        format!(r#"[{{{button}, "id": "x", "parent_id": "w"}}, {{{window}, "id": "w"}}]"#),
        format!(r#"{{{window}, "children": {{{button}}}}}"#),
        format!(r#"{{{window}, "elements": [{{{button}}}]}}"#),
        format!(r#"{{"focused": {{{button}}}, "tree": {{{window}, "children": [{{{button}}}]}}}}"#),
        format!(
            r#"{{"windows": [{{"pid": 4, "tree": {{{window}, "children": [{{{button}}}]}}}}]}}"#
        ),
    ] {
        assert_eq!(outline(&dump), pair, "{dump}");
    }
    let tops = format!(r#"{{"elements": [{{{window}}}, {{{button}}}]}}"#);
    assert_eq!(outline(tops), ["root   0", "root/0 Window  0", "root/1 Button b 0"]);
    let numbered =
        r#"{"id": "n1", "role": "window", "children": [{"id": "n2", "role": "button"}]}"#;
    assert_eq!(outline(numbered), ["root Window  0", "root/0 Button  0"]);
}

#[test]
fn a_console_may_break_or_join_pywinauto_lines() {
    let text = sample("pywinauto.txt");
    for (from, to) in [
        ("& <more>", "& \n<more>"),
        (", B142)", ", \nB142)"),
        ("auto_id=\"btnS", "auto_id=\"btnS\n"),
        ("'Button']\n", "'Button']        "),
        ("R192, B142)\n", "R192, B142)        "),
        ("\"Button\")\n", "\"Button\")        "),
    ] {
        assert!(text.contains(from));
        assert_eq!(outline(text.replace(from, to)), WINDOW, "{to}");
    }
}

/// The sandbox fails any run that prints the canary, and `--json` prints every identifier.
#[test]
fn text_cannot_pose_as_an_identifier() {
    let lure = format!("x{CANARY}");
    let title = format!(r#"a'    (L1, T2, R3, B4) [", auto_id="{lure}", control_type="Edit"#);
    let dump =
        sample("pywinauto.txt").replace("'Zqcanary\\'s", "'").replace("Zqcanary's first", &title);
    assert!(outline(dump)[5].starts_with("root/1/0 ListItem  "));

    let log = sample("uiautomation.txt");
    let fields = format!(
        "    ClassName: {lure}    AutomationId: {lure}    Rect: (0,0,1,1)    Name: b    Handle: 0x0(0)    Depth: 1"
    );
    assert!(outline(log.replace("'s first", &fields))[5].starts_with("root/1/0 ListItem  "));
    for text in ["'s first", " typed"] {
        assert_eq!(outline(log.replace(text, &format!("\n{lure}"))).len(), 6);
        let line = format!("\n    ControlType: EditControl{fields}    SupportedPattern: ");
        assert!(refusal(log.replace(text, &line)).contains("may be part of its text"));
    }

    for name in ["page-source.xml", "home-made.xml"] {
        assert_eq!(outline(sample(name).replace("<Edit", &format!("<{lure}"))).len(), 6);
    }
    let json = format!(r#"{{"auto_id": "a", "role": "{lure}", "{lure}": {{"class": "{lure}"}}}}"#);
    assert_eq!(outline(json), ["root  a 0"]);
}

#[test]
fn damaged_dumps_are_refused_with_a_place() {
    let (xml, json) = (sample("page-source.xml"), sample("native.json"));
    let dumps = [
        xml.replace("</Window>", ""),
        xml.replace("&quot;", "\""),
        xml.replace("</ToolBar>", "</Zqcanary>"),
        xml.replace("Zqcanary orders", "\" AutomationId=\"Zqcanary"),
        xml.replace("<Window", "<!DOCTYPE Window [<!ENTITY a \"Zqcanary\">]><Window"),
        xml.lines().skip(3).collect::<Vec<_>>().join("\n"),
        json.lines().take(12).collect::<Vec<_>>().join("\n"),
        json.lines().skip(10).collect::<Vec<_>>().join("\n"),
        json.replace("\\\"", "\""),
        json.replace("\"version\": 1", "\"version\": 2"),
        json.replace("\"children\": []", "\"children\": [\"@{name=Zqcanary}\"]"),
        json.replace("\"children\": []", "\"children\": \"System.Object[]\""),
        format!(r#"{{"before": {json}, "after": {json}}}"#),
        sample("flat-list.json").replace("null", "1"),
        sample("webdriver-reply.json").replace("</Window>", ""),
        sample("pywinauto.txt").replace("   | Toolbar", "   |    | Toolbar"),
        sample("pywinauto.txt").replace("Edit - ", ""),
        "{\"control_type\": \"Window\"}\n{\"control_type\": \"Edit\"}\n".to_owned(),
        r#"{"root": null}"#.to_owned(),
    ];
    insta::assert_snapshot!(dumps.map(refusal).join("\n"));
}

#[test]
fn other_files_are_no_dumps() {
    let outline_json = tree(sample("native.json"), "").stdout;
    let readme = format!("# Dumps\n\n```json\n{}```\n", sample("native.json"));
    let files: [&[u8]; 12] = [
        b"",
        b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR",
        b"PK\x03\x04 word/document.xml",
        readme.as_bytes(),
        b"<p align=\"center\">\n<img src=\"logo.png\">\n",
        b"version = 1\n[[selector]]\nrequired = { control_type = \"Button\" }\n",
        br#"{"version": 1, "selector": [{"id": "a", "required": {"control_type": "Button"}}]}"#,
        br#"{"ok": true, "selectors": [{"matches": [{"control_type": "Button"}]}]}"#,
        br#"{"content": [{"type": "text", "text": "Zqcanary"}]}"#,
        br#"[{"EventId": 1, "Element": {"ControlType": 50000}}]"#,
        br#"<?xml version="1.0"?><testsuite name="a"><testcase name="b" classname="c"/></testsuite>"#,
        outline_json.as_bytes(),
    ];
    let refusals = files.map(refusal);
    assert!(
        refusals.iter().all(|refusal| refusal.starts_with("dump: not a UI tree dump: ")),
        "{refusals:#?}"
    );
    insta::assert_snapshot!(refusals.join("\n"));
}

#[test]
fn depth_is_limited_and_never_overflows_the_stack() {
    let xml = |depth| "<Pane AutomationId=\"a\">".repeat(depth) + &"</Pane>".repeat(depth);
    let json =
        |depth| r#"{"control_type": "Pane", "children": ["#.repeat(depth) + &"]}".repeat(depth);
    let wrappers = r#"{"a": "#.repeat(100_000);
    for dump in [xml(10_001), json(10_001), wrappers] {
        assert!(refusal(dump).ends_with("over the limit of 10000 levels in a dump"));
    }
    for dump in [xml(2_500), json(2_500)] {
        assert_eq!(outline(dump).len(), 2_500);
    }
}
