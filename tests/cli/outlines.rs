//! Outlines and tables of anyone's making. All are synthetic.

use fastrand::Rng;

use crate::formats::{WINDOW, lines, outline, refusal, sample, tree};
use crate::sandbox::Sandbox;
use crate::screen::paths;

/// The status of a query, and the paths of its matches.
pub(crate) fn answer(dump: &str, query: &str) -> String {
    let json =
        Sandbox::new().write("dump", dump).run_args(&["query", "dump", query, "--json"]).json();
    format!("{} {}", json["status"].as_str().unwrap(), paths(&json)).trim().to_owned()
}

#[test]
fn authors_write_a_line_in_many_ways() {
    let expected = ["root Window main 6", "root/0 Pane side 0", "root/0/0 Button save 8"];
    for pattern in [
        "$T name='$N' aid='$I' patterns=[Invoke, Value]",
        "- ControlType.$T \"$N\" (id=e1, automationId=$I) [disabled]",
        "$TControl '$N'  AutomationId='$I'  Class=''",
        "<$T> Name = \"$N\" Id = \"$I\"",
        "$T: \"$N\" [AutomationId: $I]",
        "AutomationId:$I, Name:$N, ControlType:$T, FrameworkId:Win32",
        "Name: $N, Control Type: $T, Automation ID: $I, Rect: (1, 2, 30, 40)",
        "$T | Name: $N | AutomationId: $I | Enabled: True",
        "$T Name=[$N] Id=[$I]",
        "$T (Name: $N, AutomationId: $I)",
        "n=7 ct=$T aid=$I name=$N",
    ] {
        let mut dump = "=== Tree ===\n".to_owned();
        let elements =
            [["Window", "Orders", "main"], ["Pane", "", "side"], ["Button", "Save all", "save"]];
        for (depth, [kind, name, id]) in elements.into_iter().enumerate() {
            let line = pattern.replace("$T", kind).replace("$N", name).replace("$I", id);
            dump += &format!("{}{line}\n", "  ".repeat(depth));
        }
        assert_eq!(outline(&dump), expected, "{dump}");
    }
}

#[test]
fn a_line_may_have_only_a_type_or_all_but_a_type() {
    let bare = "Pane\n  [List]\n    ListItem 'Zqcanary'\n";
    let expected = ["root Pane  0", "root/0 List  0", "root/0/0 ListItem  8"];
    assert_eq!(outline(bare), expected);
    let logged: String = bare.lines().map(|line| format!("[10:00:00] {line}\n")).collect();
    assert_eq!(outline(logged), expected);
    let untyped = "class='Shell' id='main' name=''\n  class='Knob' id='go' name='Go'\n";
    assert_eq!(outline(untyped), ["root  main 0", "root/0  go 2"]);
}

fn with_margins(margins: [&str; 6]) -> String {
    let sample = sample("outline.txt");
    let lines = margins.into_iter().zip(sample.lines());
    lines.map(|(margin, line)| format!("{margin}{}\n", line.trim_start())).collect()
}

#[test]
fn depth_is_shown_in_many_ways() {
    for margins in [
        ["", "\t", "\t\t", "\t\t", "\t", "\t\t"],
        ["", "├── ", "│   ├── ", "│   └── ", "└── ", "    └── "],
        ["", "  - ", "    - ", "    - ", "  - ", "    - "],
        ["1 ", "1.1 ", "1.1.1 ", "1.1.2 ", "1.2 ", "1.2.1 "],
        ["[7] ", "  [8] ", "    [9] ", "    [10] ", "  [11] ", "    [12] "],
        [" 7 ", " 8   ", " 9     ", "10     ", "11   ", "12     "],
        ["depth=0 ", "depth=1 ", "depth=2 ", "depth=2 ", "depth=1 ", "depth=2 "],
        ["10:00:00 INFO tree: ", "  ", "    ", "    ", "  ", "    "],
    ] {
        let outcome = tree(with_margins(margins), "");
        assert_eq!(outcome.stderr, "", "{margins:?}");
        assert_eq!(lines(&outcome), WINDOW, "{margins:?}");
    }
    for margins in [[""; 6], ["7 ", "8 ", "9 ", "10 ", "11 ", "12 "]] {
        let outcome = tree(with_margins(margins), "").exits(0);
        assert!(outcome.stderr.contains("flat-list"), "{outcome}");
        assert_eq!(lines(&outcome)[6], "root/5 ListItem  16");
    }
}

#[test]
fn names_keep_their_quotes_colons_and_backslashes() {
    for (printed, name) in [
        (r#"Name: "Open "Bills" now" Id: "b""#, r#"Open "Bills" now"#),
        (r#"Name: "C:\" Id: "b""#, r"C:\"),
        (r#"Name: "D:\\new" Id: "b""#, r"D:\new"),
        ("Name: File name:, Id: b", "File name:"),
        ("Name: Total: 5, 6, Id: b", "Total: 5, 6"),
    ] {
        let dump = format!("Window Name: \"Orders\" Id: \"main\"\n  Button {printed}\n");
        let query = format!("//Button[@Name='{name}' and @AutomationId='b']");
        assert_eq!(answer(&dump, &query), "matched root/0", "{printed}");
    }
}

#[test]
fn what_a_line_does_not_plainly_say_is_undecidable() {
    for (line, query) in [
        ("Button name='a' id='b' id='c'", "//Button[@AutomationId='c']"),
        ("Button name='Save' id=b Zqcanary", "//Button[@AutomationId='b']"),
        ("Button name='two\nlines' id='b'", "//Button[@Name='two lines']"),
        (r"Button name='a\nb' id='b'", r"//Button[@Name='a\nb']"),
        ("Button name=OK [disabled] id=b", "//Button[@Name='OK']"),
        ("Button 'ok' name='Save' id='b'", "//Button[@Name='Save']"),
        ("type=Knopf name='OK' id='b'", "//Button"),
    ] {
        let dump = format!("Window name='Orders' id='w'\n  {line}\n  Edit name='' id='e'\n");
        assert_eq!(answer(&dump, query), "undecidable", "{line}");
        assert_eq!(outline(&dump)[2], "root/1 Edit e 0", "{line}");
    }
}

fn ahk_line(number: &str) -> String {
    format!("{number} Type: 50000 Name: \"a\" LocalizedControlType: \"button\"\n")
}

#[test]
fn an_outline_that_says_it_stops_is_cut_off() {
    let text = sample("outline.txt");
    for dump in [
        text.replace("  [List]", "    ... 12 more\n  [List]"),
        text.replace("  [List]", "    (+12 more children)\n  [List]"),
        text.replace("  [List]", "    <error: COMError>\n  [List]"),
        format!("{text}(max depth reached)\n"),
        format!("{text}[other] 10:00:01   [Slider] 'Zqcanary'\n"),
        format!(
            "{}1.5 Type: 50000 Name: \"a\" Local",
            ["1", "1.1", "1.2", "1.3", "1.4"].map(ahk_line).concat()
        ),
        format!("{text}Traceback (most recent call last):\n"),
        format!("{text}    [Button] name='Zqcan"),
        format!("{text}    [Button] name='Zqcanary'"),
    ] {
        assert!(tree(&dump, "").exits(0).stderr.contains("cut-off"), "{dump}");
        assert_eq!(answer(&dump, "//Slider"), "undecidable");
    }
    assert_eq!(answer(&text, "//Slider"), "unmatched");
}

#[test]
fn a_line_that_does_not_fit_is_named() {
    let text = sample("outline.txt");
    let table = sample("table.csv");
    let dumps = [
        text.replace("  [List]", "Zqcanary failed\n  [List]"),
        text.replace("    [Edit]", "        [Edit]"),
        text.replace("  [List]", "   [List]"),
        text.replace(" id='txtFind'", ""),
        text.replace("查找", "\n    [Text] name='Zqcanary"),
        sample("autohotkey.txt").replace("1,2: ", "3,2: "),
        table.replace("查找", "a,Zqcanary"),
        table.replace("Zqcanary 查找", "\"Zqcanary"),
        table.replace("查找", "\nZqcanary"),
    ];
    insta::assert_snapshot!(dumps.map(refusal).join("\n"));
}

#[test]
fn files_that_only_mention_elements_are_no_dumps() {
    for file in [
        "10:00:01 INFO Button 'OK'\n10:00:02 INFO Button 'Cancel'\n",
        "10:00:01 timeout: {Name: 'a', ControlType: Button}\n10:00:02 timeout: {Name: 'b', ControlType: Edit}\n",
        "type=fruit name='pear'\n  type=fruit name='plum'\n",
        &format!("{}Window 'a'\nlet b = 1;\n  Button 'b'\n", "let a = 1;\n".repeat(20)),
        "Text(\"name\", a);\nText(\"value\", b);\n",
        "error: unknown key\nnote: use one of: automation_id, control_type, name\nsee a, b\n",
        "Text: Send Value: None ID: send Class: btn\nText: Back Value: None ID: back Class: btn\n",
        "Window closed\n  Button pressed\n",
        "Name,Type,Class\nAnn,pupil,4b\nBo,pupil,4c\n",
        "# Elements\n\n```\nWindow id='a'\n  Button id='b'\n```\n",
        &Sandbox::new().write("dump", sample("outline.txt")).run("tree dump").stdout,
    ] {
        assert!(refusal(file).contains("not a UI tree dump"), "{file}");
    }
}

#[test]
fn another_capture_wins_over_lines_that_look_like_an_outline() {
    let windows = "Window name='Zqcanary' id='a'\nWindow name='Zqcanary' id='b'\n";
    assert_eq!(outline(format!("{windows}{}", sample("page-source.xml"))), WINDOW);
}

#[test]
fn a_bare_name_that_starts_like_an_identifier_is_none() {
    for name in ["id=xZqcanary", "class=xZqcanary"] {
        let dump = format!("Window Orders id=main\n  Edit Find id=find\n  Text {name} id=log\n");
        assert_eq!(outline(dump)[1], "root/0 Edit find 0");
    }
}

#[test]
fn text_that_has_its_own_way_to_write_an_id_gives_none() {
    for dump in [
        "[Window] Orders (id=main)\n  [Text] Customer ID: xZqcanary\n  [Button] OK (id=ok)\n",
        "Window id=main name=Orders\n  Text name=Customer ID: xZqcanary\n  Button id=ok name=OK\n",
        "Window id=main name=Orders\n  Text name=Customer id=xZqcanary\n  Button id=ok name=OK\n",
    ] {
        assert!(outline(dump)[1].starts_with("root/0 Text  "), "{dump}");
    }
}

#[test]
fn a_row_whose_type_is_none_may_be_text() {
    let table = "AutomationId,ControlType,Name\nmain,Window,Orders\nlog,Text,Ship to\n";
    for stray in [
        "xZqcanary,Zqcanary,Oslo\n",
        "xZqcanary,,Oslo\n",
        "Signed in as Zqcanary, 3 passed, 0 failed\n",
    ] {
        let dump = format!("{table}{stray}");
        assert_eq!(outline(&dump)[3], "root/2   0", "{stray}");
        assert_eq!(answer(&dump, "//*[@AutomationId='other']"), "undecidable");
    }
}

#[test]
fn a_prefix_may_change_its_level_and_may_be_on_the_first_line_alone() {
    for name in ["outline.txt", "robocorp.txt", "autohotkey.txt", "table.csv", "winapp.json"] {
        let text = sample(name);
        let expected = outline(&text);
        for prefixes in [
            ["[INFO] ", "[WARN] "],
            ["[INFO ] ", "[DEBUG] "],
            ["11:59:59 AM ", "12:00:00 PM "],
            [
                "2026-03-01 10:00:00,000 - dump - INFO - ",
                "2026-03-01 10:00:01,001 - dump - DEBUG - ",
            ],
            ["INFO     root:dump.py:42 ", "WARNING  root:dump.py:7 "],
        ] {
            let lines = text.lines().zip(prefixes.iter().cycle());
            let logged: String = lines.map(|(line, prefix)| format!("{prefix}{line}\n")).collect();
            assert_eq!(outline(&logged), expected, "{logged}");
        }
        if name != "table.csv" {
            assert_eq!(outline(format!("2026-03-01 10:00:00,123 INFO {text}")), expected, "{name}");
        }
    }
}

#[test]
fn markup_in_a_name_is_no_capture() {
    let name = r#"reply: {"control_type": "Edit", "automation_id": "xZqcanary"}"#;
    let dump = format!("Window id=main name=Orders\n  Text id=log name={name}\n");
    assert!(outline(dump)[1].starts_with("root/0 Text log"));
}

#[test]
fn a_table_is_read_as_spreadsheets_save_it() {
    let table = sample("table.csv");
    for saved in [
        format!("sep=;\n{}", table.replace(',', ";")),
        table.replace(',', "\t"),
        format!("#TYPE Selected.Element\n{table},,,,\n\n"),
        table.replace('\n', ",,\n"),
    ] {
        assert_eq!(outline(&saved), WINDOW, "{saved}");
    }
}

/// What holds of any bytes: they are refused with a message, or redact to a dump that reads alike.
#[test]
fn a_mutated_outline_or_table_is_read_or_refused() {
    let rng = &mut Rng::with_seed(1);
    let junk = ["'", "\"", "\n", " ", ",", "(", "]", "=", ": ", "\\", "1.", "é", "\0", "id=", "|"];
    let sandbox = Sandbox::new();
    for name in ["outline.txt", "robocorp.txt", "autohotkey.txt", "table.csv", "winapp.json"] {
        for _ in 0..40 {
            let mut text = sample(name);
            for _ in 0..rng.usize(1..4) {
                let start = text.floor_char_boundary(rng.usize(..text.len()));
                let end = text.floor_char_boundary(start + rng.usize(..3));
                text.replace_range(start..end, junk[rng.usize(..junk.len())]);
            }
            let outcome = sandbox.write("dump", &text).run("tree dump --json");
            if outcome.code == 0 {
                sandbox.run("redact dump --out safe.json").exits(0);
                assert_eq!(lines(&sandbox.run("tree safe.json --json")), lines(&outcome), "{text}");
            } else {
                assert!(outcome.stderr.starts_with("error: load dump: dump: "), "{text}{outcome}");
            }
        }
    }
}
