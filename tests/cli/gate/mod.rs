//! `accept`, and checks against the baseline folder that it writes.

mod accept;
mod merging;
mod properties;
mod recognition;
mod repair;
mod saved_report;
mod verdicts;

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::sandbox::{CANARY, Sandbox};
use crate::screen::catalog;

const HOME: &str = r#"
    Window #main "Zqcanary shop"
      Button #back "Back"
      Pane #pageHome
        Button #search "Search"
        Button #offers "Good deals"
        Button #basket "Basket here"
        List #recent
          ListItem "Zqcanary tea"
          ListItem "Zqcanary coffee"
"#;

const CHECKOUT: &str = r#"
    Window #main "Zqcanary shop"
      Button #back "Back"
      Pane #pageCheckout
        Edit #voucher "Zqcanary"
        Button #address "Where to"
        Button #pay "Pay"
        CheckBox #gift "Wrap it up"
"#;

/// `giftCard` is on no screen.
const IDS: [&str; 8] =
    ["back", "search", "offers", "basket", "voucher", "address", "pay", "giftCard"];

fn by_id(id: &str) -> String {
    format!("using = 'accessibility id'; query = '{id}'")
}

/// What a strict check said.
struct Gated {
    code: i32,
    report: Value,
}

impl Gated {
    /// The ids in one of the lists under `baseline`, parted by spaces.
    fn list(&self, key: &str) -> String {
        let ids = self.report["baseline"][key].as_array().into_iter().flatten();
        ids.map(|id| id.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    /// The exit code, the newly broken and the not seen.
    #[track_caller]
    fn is(self, code: i32, newly_broken: &str, not_seen: &str) -> Self {
        let found = (self.code, self.list("newly_broken"), self.list("not_seen"));
        assert_eq!(
            found,
            (code, newly_broken.into(), not_seen.into()),
            "{}",
            self.report["warnings"]
        );
        self
    }

    fn selector(&self, id: &str) -> &Value {
        let mut selectors = self.report["selectors"].as_array().unwrap().iter();
        selectors.find(|selector| selector["selector_id"] == id).unwrap()
    }
}

impl Sandbox {
    /// Both screens accepted, with a selector for each of [`IDS`] and the `extra` ones.
    fn shop(extra: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        sandbox.shop_catalog(extra).dumps(&[HOME, CHECKOUT]).accept("--dump dumps");
        sandbox
    }

    fn shop_catalog(&self, extra: &[(&str, &str)]) -> &Self {
        let bodies = IDS.map(by_id);
        let usual = IDS.into_iter().zip(bodies.iter().map(String::as_str));
        self.project(&usual.chain(extra.iter().copied()).collect::<Vec<_>>())
    }

    fn project(&self, entries: &[(&str, &str)]) -> &Self {
        self.write(
            "uia-selectors.toml",
            catalog(entries) + "\n[project]\nbaseline = 'uia-baseline'\n",
        )
    }

    /// Replaces the folder `dumps`.
    fn dumps(&self, outlines: &[impl AsRef<str>]) -> &Self {
        let _ = fs::remove_dir_all(self.path("dumps"));
        for (number, outline) in outlines.iter().enumerate() {
            self.screen(&format!("dumps/test_{number}.json"), outline.as_ref());
        }
        self
    }

    /// What it printed. No file that it leaves may hold text.
    #[track_caller]
    fn accept(&self, arguments: &str) -> String {
        let outcome = self.run(&format!("accept {arguments}")).exits(0);
        for (name, contents) in self.baseline() {
            assert!(
                !format!("{name}{contents}").contains(CANARY),
                "{name} holds text:\n{contents}"
            );
        }
        outcome.stdout
    }

    fn gate(&self, arguments: &str) -> Gated {
        let outcome = self.run(&format!("--strict --out-json report.json {arguments}"));
        assert_ne!(outcome.code, 1, "{outcome}");
        Gated { code: outcome.code, report: self.read_json("report.json") }
    }

    fn gate_on(&self, outlines: &[impl AsRef<str>], flags: &str) -> Gated {
        self.dumps(outlines).gate(&format!("--dump dumps {flags}"))
    }

    /// The baseline's files, by their paths in it.
    fn baseline(&self) -> BTreeMap<String, String> {
        self.files_in("uia-baseline")
    }

    fn screen_count(&self) -> usize {
        self.baseline().keys().filter(|name| name.starts_with("screens/")).count()
    }
}

/// The outline less the lines that hold `part`.
fn without(outline: &str, part: &str) -> String {
    assert!(outline.contains(part), "{part}");
    outline.lines().filter(|line| !line.contains(part)).collect::<Vec<_>>().join("\n")
}
