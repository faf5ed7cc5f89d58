//! The processes behind `--exec`.

mod complaint;
mod group;
mod pipes;
mod process;

use std::io;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, bail};

use crate::cancel::Cancel;
use crate::movers::{Answer, Fault, Program, Request};
use crate::text::printable;
pub use group::kill_all;
use process::Process;

/// A mover in Python that works as it is.
pub const STARTER: &str = include_str!("exec/starter.py");

/// Copies of one program: as many as there are threads asking at once, which is mostly one.
#[derive(Debug)]
pub struct Pool {
    name: String,
    args: Vec<String>,
    idle: Mutex<Vec<Process>>,
}

impl Pool {
    /// Starts the first copy at once, so that a command that can't be run is refused up front.
    pub fn start(command: &str) -> anyhow::Result<Self> {
        let words = shlex::split(command).context("a quote in the command is never closed")?;
        let Some((name, args)) = words.split_first() else {
            bail!("give a command, as in --exec 'python3 mine.py'");
        };
        if let Some(word) = words.iter().find(|word| is_shell_syntax(word)) {
            bail!("`{word}` needs a shell, and there is none; write --exec \"sh -c '...'\"");
        }
        let pool = Self { name: name.clone(), args: args.to_vec(), idle: Mutex::default() };
        let first = pool.spawn().map_err(anyhow::Error::msg)?;
        pool.with_idle(|idle| idle.push(first));
        Ok(pool)
    }

    fn spawn(&self) -> Result<Process, String> {
        let name = printable(&self.name);
        Process::spawn(&self.name, &self.args).map_err(|error| {
            let advice = "name what runs it too, as in --exec 'python3 mine.py'";
            match error.kind() {
                io::ErrorKind::NotFound if !std::path::Path::new(&self.name).exists() => {
                    format!("there is no program `{name}`")
                }
                io::ErrorKind::NotFound => format!("`{name}` can't be run by itself; {advice}"),
                _ => format!("`{name}` can't be run: {error}; if it is a script, {advice}"),
            }
        })
    }

    fn with_idle<T>(&self, work: impl FnOnce(&mut Vec<Process>) -> T) -> T {
        work(&mut self.idle.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Program for Pool {
    fn ask(&self, request: &Request, cancel: &Cancel) -> Result<Answer, Fault> {
        let mut process = match self.with_idle(Vec::pop) {
            Some(process) => process,
            None => self.spawn().map_err(|why| Fault::Broken(why.into()))?,
        };
        // A process that gives no answer is out of step for good. Dropping it ends it.
        let answer = process.ask(request, cancel)?;
        self.with_idle(|idle| idle.push(process));
        Ok(answer)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        Process::dismiss(self.with_idle(std::mem::take));
    }
}

fn is_shell_syntax(word: &str) -> bool {
    ["|", "||", "&&", ";", "<", ">", ">>"].contains(&word) || word.starts_with("2>")
}
