//! The tools for map authors: `check`, `heat` and `new`.

#![cfg(test)]

#[path = "../common/mod.rs"]
mod common;

mod check;
mod findings;
mod generated;
mod github;
mod heat;
mod placing;
mod reading;
mod real_levels;
mod winning;

use serde::de::DeserializeOwned;
use trollpath::internals::analysis::{Finding, findings};
use trollpath::internals::formats::parse;
use trollpath::internals::jobs::finish;
use trollpath::internals::level::Level;
use trollpath::internals::movers::Roster;
use trollpath::internals::search::Atlas;

/// A level from text in which `/` ends a line.
fn level(text: &str) -> Level {
    parse(&text.replace('/', "\n")).unwrap()
}

fn findings_of(level: &Level) -> Vec<Finding> {
    finish(findings(level, &finish(Atlas::new(level)), &Roster::default()))
}

struct Printed {
    status: i32,
    out: String,
    err: String,
}

impl Printed {
    fn json<T: DeserializeOwned>(&self) -> Vec<T> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs the program in a folder that holds these files, in which `/` ends a line.
fn trollpath(args: &str, files: &[(&str, &str)]) -> Printed {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text.replace('/', "\n")).unwrap();
    }
    let mut command = common::binary();
    let done = command.current_dir(&folder).args(shlex::split(args).unwrap()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Printed { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
}
