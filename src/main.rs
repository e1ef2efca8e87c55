use std::process::ExitCode;

fn main() -> ExitCode {
    uia_selector_report::run(std::env::args_os())
}
