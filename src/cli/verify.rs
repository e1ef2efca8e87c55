use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::catalogs::{CatalogFile, VariableArgs};
use super::dumps::{self, ReadArgs};
use super::job::Job;
use super::{Exit, console};
use crate::files::display_path;
use crate::report::render::escape;
use crate::report::{Code, Input, Provenance, Report};
use crate::run::wording::Saved;
use crate::selector::catalog::WarningRules;
use crate::selector::dialect::Variables;

/// Check that a saved JSON report is sound, and replay it from its inputs
///
/// Run it in the folder where the report was made. It exits with 0 if the replay is the same, with
/// 5 if the report is stale or different, and with 1 if it is unsound or cannot be replayed.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_name = "REPORT.json")]
    report: PathBuf,

    #[command(flatten)]
    variables: VariableArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let saved = Saved::read(&args.report).context("load report")?;
    let (name, faults) = (display_path(&args.report), saved.faults());
    ensure!(faults.is_empty(), "{name} is unsound: {}", faults.join("; "));
    let replayed = replay(&saved.report, args.variables.values());
    let replayed =
        replayed.with_context(|| format!("{name} is sound, but verify cannot replay it"))?;

    let (saved, replayed) = (&saved.report, &replayed);
    let changed = changed_inputs(&saved.provenance, &replayed.provenance);
    let (exit, verdict) = if !changed.is_empty() {
        (
            Exit::NeedsReview,
            format!("stale: {name} was made from other inputs: {}", changed.join(", ")),
        )
    } else if comparable(saved) == comparable(replayed) {
        (Exit::Success, format!("same: {name} is sound, and its replay gives the same report"))
    } else {
        (Exit::NeedsReview, format!("different: {}", difference(saved, replayed)))
    };
    console::print(|out| writeln!(out, "{}", escape::terminal(&verdict)))?;
    Ok(exit)
}

fn replay(saved: &Report, variables: Variables) -> anyhow::Result<Report> {
    let Provenance { catalog, baseline, options, .. } = &saved.provenance;
    ensure!(
        !options.dump_arguments.iter().any(|dump| dump == dumps::STDIN),
        "a dump came from stdin"
    );
    let lacking: Vec<&str> = options
        .variables
        .iter()
        .filter(|key| !variables.contains_key(*key))
        .map(String::as_str)
        .collect();
    ensure!(lacking.is_empty(), "it was made with --var; give {} again", lacking.join(", "));
    let encoding = options.encoding.as_deref().map(dumps::encoding_named).transpose();
    let job = Job {
        dumps: options.dump_arguments.iter().map(PathBuf::from).collect(),
        read: ReadArgs {
            reveal: options.reveal,
            encoding: encoding.map_err(anyhow::Error::msg)?,
            catalog: None,
        },
        catalog: CatalogFile::read(
            Some(Path::new(&catalog.path)).filter(|_| !catalog.path.is_empty()),
        )?,
        variables,
        rules: WarningRules { allow: options.allow.clone(), deny: options.deny.clone() },
        max_matches: options.max_matches,
        wants_picture: false,
        baseline: baseline.as_ref().map(|input| PathBuf::from(&input.path)),
        now: saved.generated_at_utc.parse().ok().context("`generated_at_utc` is not a time")?,
    };
    Ok(job.run()?.report)
}

fn changed_inputs(saved: &Provenance, now: &Provenance) -> Vec<String> {
    let all = |p: &Provenance| -> Vec<Input> {
        p.dumps.iter().chain(&p.baseline).chain([&p.catalog]).cloned().collect()
    };
    let (saved, now) = (all(saved), all(now));
    let name = |input: &Input| {
        if input.path.is_empty() { "the sample catalog".into() } else { input.path.clone() }
    };
    let of_saved = saved.iter().filter(|input| !now.contains(input)).map(|input| {
        let is_there = now.iter().any(|other| other.path == input.path);
        format!("{} {}", name(input), if is_there { "has changed" } else { "is gone or unusable" })
    });
    let added = now.iter().filter(|input| saved.iter().all(|other| other.path != input.path));
    of_saved.chain(added.map(|input| format!("{} is new", name(input)))).collect()
}

/// Less what can change without any input changing, such as the report itself lying among the dumps.
fn comparable(report: &Report) -> Report {
    let mut report = Report { tool_version: String::new(), ..report.clone() };
    report.warnings.retain(|warning| warning.code != Code::SkippedFile);
    report.provenance.options.variables.clear();
    report
}

fn difference(saved: &Report, replayed: &Report) -> String {
    let pairs = saved.selectors.iter().zip(&replayed.selectors);
    let ids: Vec<&str> =
        pairs.filter(|(a, b)| a != b).map(|(_, now)| now.selector_id.as_str()).collect();
    let what = if ids.is_empty() {
        "outside its selectors".into()
    } else {
        format!("for {}", ids.join(", "))
    };
    let why = match saved.tool_version == replayed.tool_version {
        true => {
            "perhaps only text changed, in a dump, a query or a variable; or the report was edited"
        }
        false => "it was made by another release",
    };
    format!("the replay differs {what}, although the inputs' hashes are the same: {why}")
}
