//! Which accepted screen a dump is paired with.

use super::{CHECKOUT, HOME, by_id, without};
use crate::sandbox::Sandbox;
use crate::screen::{codes, query};

const CRASH: &str = "Window #crash \"Zqcanary\"\n  Text #fault \"It stopped\"\n  Hyperlink #report";

#[test]
fn a_dump_like_no_screen_is_listed_and_breaks_nothing() {
    let sandbox = Sandbox::shop(&[]);
    let gated = sandbox.gate_on(&[HOME, CRASH, CRASH, CHECKOUT], "").is(0, "", "");
    assert_eq!(codes(&gated.report), "unknown-screen");
    sandbox.gate("--dump dumps --deny unknown-screen").is(5, "", "");
    let twins = format!("{CRASH}\n  Button #pay\n  Button #pay");
    sandbox.gate_on(&[HOME, CHECKOUT, &twins], "").is(5, "", "");
    assert_eq!(sandbox.gate_on(&[CRASH], "--partial").report["denied"][0], "nothing-checked");
}

#[test]
fn a_build_that_changed_much_of_a_screen_still_shows_it() {
    let rebuilt = r#"
        Window #main "Zqcanary"
          Pane .Wrapper
            Button #back "Go back"
            Pane #pageCheckout
              Group #delivery
                Button #address "Where to"
                ComboBox #country
              Button #payNow "Pay"
              Hyperlink #terms "Terms"
    "#;
    Sandbox::shop(&[]).gate_on(&[HOME, rebuilt], "").is(2, "voucher pay", "");
}

/// A window whose menu is larger than the page in it.
fn framed(page: &str, controls: [&str; 3]) -> String {
    let mut outline = "Window #main\n".to_owned();
    for letter in 'a'..='l' {
        outline += &format!("  MenuItem #menu_{letter} \"Menu\"\n");
    }
    outline += &format!("  Pane #{page}\n");
    for id in controls {
        outline += &format!("    Button #{id} \"{id}\"\n");
    }
    outline
}

#[test]
fn a_new_page_in_a_known_frame_is_not_taken_for_a_broken_one() {
    let orders = framed("orders", ["new", "export", "duplicate"]);
    let people = framed("people", ["call", "invite", "block"]);
    let sandbox = Sandbox::new();
    sandbox.project(&[("export", &by_id("export")), ("invite", &by_id("invite"))]);
    sandbox.dumps(&[&orders, &people]).accept("--dump dumps");
    let help = framed("help", ["ok", "contact_support", "release_notes"]);
    let gated = sandbox.gate_on(&[&people, &help], "--partial").is(0, "", "export");
    assert_eq!(codes(&gated.report), "unknown-screen");
    sandbox.gate_on(&[&people, &without(&orders, "#export")], "--partial").is(2, "export", "");
}

#[test]
fn a_run_that_never_opens_a_panel_leaves_its_selectors_not_seen() {
    let open = format!("{HOME}      Pane #filters\n        Edit #price\n        Edit #brand");
    let sandbox = Sandbox::new();
    sandbox.shop_catalog(&[("price", &by_id("price"))]);
    sandbox.dumps(&[HOME, &open, CHECKOUT]).accept("--dump dumps");
    sandbox.gate_on(&[HOME, CHECKOUT], "").is(5, "", "price");
    sandbox.gate_on(&[HOME, &without(&open, "#price"), CHECKOUT], "").is(2, "price", "");
}

#[test]
fn an_app_whose_ids_are_handles_is_known_by_its_captions() {
    let dialog = |handle: u32, captions: &[&str]| {
        let mut outline = format!("Window #{handle} \"Zqcanary {handle}\"\n  Edit \"Zqcanary\"\n");
        for (caption, number) in captions.iter().zip(handle..) {
            outline += &format!("  Button #{number} \"{caption}\"\n");
        }
        outline
    };
    let named = |name: &str| query(&format!("//Button[@Name='{name}']"));
    let sandbox = Sandbox::new();
    sandbox.project(&[("save", &named("Save")), ("print", &named("Print all"))]);
    let editor = ["Save", "Save a copy", "Discard"];
    let printer = ["Print all", "Preview it first", "No"];
    sandbox.dumps(&[dialog(700_000, &editor), dialog(800_000, &printer)]).accept("--dump dumps");
    sandbox.gate_on(&[dialog(1_900_000, &printer)], "--partial").is(0, "", "save");
    sandbox.gate_on(&[dialog(90_000, &editor[1..])], "--partial").is(2, "save", "print");
}
