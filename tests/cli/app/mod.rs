//! `--app`: selectors checked against the app's own source.

mod code;
mod gate;
mod markup;
mod repair;

use serde_json::Value;

use crate::sandbox::Sandbox;

const PRESENTATION: &str = r#"xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation""#;
const WPF: &str = r#"xmlns:local="clr-namespace:Shop""#;
const WINUI: &str = r#"xmlns:local="using:Shop""#;

/// `body` starts on line 2.
pub(crate) fn page(body: &str) -> String {
    page_for(&format!("{PRESENTATION} {WINUI}"), body)
}

fn page_for(namespaces: &str, body: &str) -> String {
    let x = r#"xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml""#;
    let d = r#"xmlns:d="http://schemas.microsoft.com/expression/blend/2008""#;
    format!("<Page {namespaces} {x} {d}>\n{body}\n</Page>\n")
}

fn resources(entries: &[(&str, &str)]) -> String {
    let mut data = String::new();
    for (key, value) in entries {
        data += &format!("<data name=\"{key}\"><value>{value}</value></data>\n");
    }
    format!("<root>\n{data}</root>\n")
}

fn by_id(id: &str) -> String {
    format!("using = 'accessibility id'; query = '{id}'")
}

/// An app of these files, and a catalog with a selector for each id.
fn project(files: &[(&str, &str)], ids: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, contents) in files {
        sandbox.write(&format!("app/{name}"), contents);
    }
    let entries: Vec<_> = ids.iter().zip(0..).map(|(id, n)| (format!("s{n}"), by_id(id))).collect();
    sandbox.catalog(&entries.iter().map(|(id, body)| (&**id, &**body)).collect::<Vec<_>>());
    sandbox
}

fn states(report: &Value) -> Vec<&str> {
    let selectors = report["selectors"].as_array().unwrap().iter();
    selectors.map(|selector| selector["declaration"]["state"].as_str().unwrap()).collect()
}

/// `expected` has each id and its state.
#[track_caller]
fn assert_states(files: &[(&str, &str)], expected: &[(&str, &str)]) {
    let ids: Vec<&str> = expected.iter().map(|(id, _)| *id).collect();
    let report = project(files, &ids).report("--app app");
    let found: Vec<_> = ids.into_iter().zip(states(&report)).collect();
    assert_eq!(found, expected);
}
