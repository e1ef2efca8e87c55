//! Several dumps in one run, and the baseline.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const LOGIN: &str = "Window #shell\n Button #enter\n Button #help";
const ORDERS: &str = "Window #shell\n Button #new\n Button #help\n Edit #cell\n Edit #cell";

fn by_id(id: &str) -> String {
    format!("required = {{ automation_id = '{id}' }}")
}

fn two_screens(entries: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.screen("dumps/login.json", LOGIN).screen("dumps/orders.json", ORDERS).catalog(entries);
    sandbox
}

#[test]
fn screens_say_where_a_selector_must_hold() {
    let cases = [
        (by_id("enter"), "matched"),
        (by_id("cell"), "ambiguous"),
        (by_id("gone"), "unmatched"),
        (by_id("enter") + "; expect = 'none'", "unexpected"),
        (by_id("enter") + "; screens = ['*']", "unmatched"),
        (by_id("enter") + "; screens = ['LOG*']", "matched"),
        (by_id("enter") + "; screens = ['login', 'typo']", "undecidable"),
    ];
    let sandbox = two_screens(&[]);
    let results = sandbox.results("--dump dumps", &cases.each_ref().map(|(body, _)| body));
    for ((body, status), result) in cases.iter().zip(&results) {
        assert_eq!(result["status"], *status, "{body}");
    }
    assert_eq!(results[0]["matches"][0]["dump"], "dumps/login.json");
    assert_eq!(
        sandbox.report("--dump dumps/*.json")["selectors"],
        serde_json::Value::from(results)
    );
}

#[test]
fn reports_show_selector_by_screen() {
    let sandbox = two_screens(&[
        ("help", &by_id("help")),
        ("new", &(by_id("new") + "; screens = ['login']")),
    ]);
    sandbox.write("dumps/README.md", "# Dumps");
    let outcome = sandbox.run("--dump dumps --out-md r.md");
    assert_snapshot!(format!("{outcome}--- r.md\n{}", sandbox.read("r.md")));
}

#[test]
fn a_cause_that_many_failures_share_is_said_once() {
    let from = |body: String, file: &str| format!("{body}; source = '{file}:1'");
    let by_name = |n: u8| format!("required = {{ name = 'Zqcanary {n}' }}");
    let bodies = [
        from(by_id("sin"), "Trig.cs"),
        from(by_id("cos"), "Trig.cs"),
        from(by_id("tan"), "Trig.cs"),
        by_name(1),
        by_name(2),
        by_name(3),
        by_id("enter"),
        by_id("new"),
    ];
    let sandbox = two_screens(&[]);
    sandbox.results("--dump dumps", &bodies);
    assert_snapshot!(sandbox.run("--dump dumps"));
}

fn with_baseline() -> Sandbox {
    let ids = ["help", "enter", "cell", "gone"];
    let bodies = ids.map(by_id);
    let sandbox =
        two_screens(&ids.into_iter().zip(bodies.iter().map(String::as_str)).collect::<Vec<_>>());
    sandbox.run("--dump dumps --out-json baseline.json").exits(0);
    sandbox
}

const GATE: &str = "--dump dumps --strict --baseline baseline.json";

#[test]
fn known_failures_pass_and_stay_visible() {
    assert_snapshot!(with_baseline().run(GATE).exits(0));
}

#[test]
fn a_loss_on_one_screen_fails_although_another_still_holds() {
    let sandbox = with_baseline();
    sandbox.screen("dumps/orders.json", "Window #shell\n Button #helpButton\n Edit #cell");
    assert_snapshot!(sandbox.run(&format!("{GATE} --out-md r.md")).exits(2));
    let markdown = sandbox.read("r.md");
    assert!(markdown.contains("- Newly broken: help, unmatched on `dumps/orders.json`: "));
    assert!(markdown.contains("\n- Fixed: cell\n"));
}

#[test]
fn what_is_new_or_worse_fails() {
    let sandbox = with_baseline();
    sandbox.screen("dumps/extra.json", "Window").run(GATE).exits(0);
    sandbox.screen("dumps/extra.json", "Window\n Edit #cell\n Edit #cell").run(GATE).exits(3);
    with_baseline().screen("dumps/orders.json", "Window\n Button #help").run(GATE).exits(2);
    with_baseline().catalog(&[("added", &by_id("gone"))]).run(GATE).exits(2);
}

#[test]
fn a_screen_that_lost_its_dump_needs_review() {
    let outcome =
        with_baseline().run("--dump dumps/orders.json --strict --baseline baseline.json").exits(5);
    assert!(
        outcome.stderr.contains("missing-screen: the baseline has the screen `login`"),
        "{outcome}"
    );
}

#[test]
fn drift_is_another_element_and_not_a_moved_or_renamed_one() {
    for (now, code) in [
        ("Window\n Button #purge\n Button #keep", 5),
        ("Window\n Button #purge", 5),
        ("Window\n Text\n Pane\n  Button #keep \"Zqcanary\"", 0),
        ("Window\n Button #keepButton", 0),
    ] {
        let sandbox =
            Sandbox::with("Window\n Button #keep", &[("keep", "query = '(//Button)[1]'")]);
        sandbox.run("--dump dump.json --out-json baseline.json").exits(0);
        let outcome = sandbox
            .screen("new.json", now)
            .run("--dump new.json --strict --baseline baseline.json")
            .exits(code);
        assert_eq!(outcome.stderr.contains("drifted: "), code == 5, "{outcome}");
    }
}

#[test]
fn ids_that_stand_side_by_side_on_another_screen_are_two_controls() {
    let sandbox = two_screens(&[]);
    sandbox
        .screen("dumps/login.json", "Window\n Button #help\n Button #helpMore")
        .screen("dumps/orders.json", "Window\n Button #helpMore");
    let results = sandbox.results("--dump dumps", &[by_id("help") + "; screens = ['*']"]);
    assert_eq!(results[0]["diagnosis"]["cause"], "removed");
}

#[test]
fn slips_in_the_arguments_are_pointed_out() {
    let sandbox = two_screens(&[("help", &by_id("help"))]);
    let stderr =
        sandbox.screen("dumps/LOGIN.txt", LOGIN).run("--dump dumps --var who=x").exits(0).stderr;
    assert!(
        stderr.contains("duplicate-screen: ") && stderr.contains("unused-variable: "),
        "{stderr}"
    );
}

#[test]
fn drift_to_a_twin_in_another_group() {
    let groups = |first, second| {
        format!("Window\n Group #{first}\n  Edit #city\n Group #{second}\n  Edit #city")
    };
    let sandbox =
        Sandbox::with(&groups("billing", "shipping"), &[("city", "query = '(//Edit)[1]'")]);
    sandbox.run("--dump dump.json --out-json baseline.json").exits(0);
    let gate = "--dump dump.json --strict --baseline baseline.json";
    sandbox.screen("dump.json", &groups("invoicing", "shipping")).run(gate).exits(0);
    assert_snapshot!(
        sandbox.screen("dump.json", &groups("shipping", "billing")).run(gate).exits(5)
    );
}
