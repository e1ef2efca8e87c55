//! Runs the binary in a folder of its own, with a fixed clock and no ambient settings.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// Test dumps put this word in their visible text, and every run checks that it stays there.
pub(crate) const CANARY: &str = "Zqcanary";

const AMBIENT: [&str; 4] = ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "GITHUB_ACTIONS"];

pub(crate) struct Sandbox {
    folder: TempDir,
}

pub(crate) struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub(crate) fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Copies a file or a folder of `testdata/` to `name`.
    pub(crate) fn copy(&self, testdata: &str, name: &str) -> &Self {
        let source = project_path("testdata").join(testdata);
        if !source.is_dir() {
            return self.write(name, fs::read(source).unwrap());
        }
        for entry in fs::read_dir(source).unwrap() {
            let child = entry.unwrap().file_name().into_string().unwrap();
            self.copy(&format!("{testdata}/{child}"), &format!("{name}/{child}"));
        }
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of every file under a folder, by its path in that folder.
    pub(crate) fn files_in(&self, folder: &str) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).into_iter().flatten().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            let path = format!("{folder}/{name}");
            if entry.path().is_dir() {
                let inner = self.files_in(&path).into_iter();
                files.extend(inner.map(|(file, text)| (format!("{name}/{file}"), text)));
            } else {
                files.insert(name, self.read(&path));
            }
        }
        files
    }

    pub(crate) fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// For a run that needs stdin or its own variables; finish it with [`Outcome::of`].
    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_uia-selector-report"));
        for variable in AMBIENT {
            command.env_remove(variable);
        }
        // 2026-07-09T00:00:00Z
        command.current_dir(self.folder.path()).env("SOURCE_DATE_EPOCH", "1783555200").args(args);
        command
    }

    pub(crate) fn run_args(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(args))
    }

    /// Arguments parted by spaces.
    pub(crate) fn run(&self, line: &str) -> Outcome {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let outcome = Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        let shown = outcome.to_string();
        assert!(!shown.contains(CANARY), "visible text leaked:\n{shown}");
        assert!(!shown.contains("internal error"), "a panic:\n{shown}");
        outcome
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON on stdout:\n{self}"))
    }
}

/// The form in which snapshots hold a run.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "exit {}", self.code)?;
        for (stream, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !text.is_empty() {
                write!(f, "--- {stream}\n{text}")?;
            }
        }
        Ok(())
    }
}
