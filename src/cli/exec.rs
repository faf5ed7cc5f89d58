//! The processes behind `--exec`.

mod complaint;
mod group;
mod pipes;
mod process;

use std::io;
use std::sync::Arc;

use anyhow::{Context, bail};
use async_trait::async_trait;
use parking_lot::Mutex;

use crate::movers::{Answer, Fault, Program, Request};
use crate::text::printable;
pub use group::kill_all;
use process::Process;

/// A mover in Python that works as it is.
pub const STARTER: &str = include_str!("exec/starter.py");

/// Copies of one program: as many as there are jobs asking at once, which is mostly one.
#[derive(Debug)]
pub struct Pool {
    command: Arc<(String, Vec<String>)>,
    /// A restart swaps in another list, so a copy that is busy then goes back to one that is gone.
    idle: Mutex<Arc<Mutex<Vec<Process>>>>,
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
        let command = Arc::new((name.clone(), args.to_vec()));
        let first = spawn(&command).map_err(anyhow::Error::msg)?;
        Ok(Self { command, idle: Mutex::new(Arc::new(vec![first].into())) })
    }
}

fn spawn((program, args): &(String, Vec<String>)) -> Result<Process, String> {
    let name = printable(program);
    Process::spawn(program, args).map_err(|error| {
        let advice = "name what runs it too, as in --exec 'python3 mine.py'";
        match error.kind() {
            io::ErrorKind::NotFound if !std::path::Path::new(program).exists() => {
                format!("there is no program `{name}`")
            }
            io::ErrorKind::NotFound => format!("`{name}` can't be run by itself; {advice}"),
            _ => format!("`{name}` can't be run: {error}; if it is a script, {advice}"),
        }
    })
}

#[async_trait(?Send)]
impl Program for Pool {
    async fn ask(&self, request: Request) -> Result<Answer, Fault> {
        let (command, idle) = (Arc::clone(&self.command), Arc::clone(&self.idle.lock()));
        // This goes when the job that asks is stopped, which tells the thread below to give up.
        let asker = Arc::new(());
        let is_wanted = Arc::downgrade(&asker);
        blocking::unblock(move || {
            let waiting = idle.lock().pop();
            let mut process = waiting.map_or_else(|| spawn(&command), Ok)?;
            // A process that gives no answer is out of step for good. Dropping it ends it.
            let answer = process.ask(&request, || is_wanted.strong_count() > 0)?;
            idle.lock().push(process);
            Ok(answer)
        })
        .await
    }

    fn restart(&self) {
        *self.idle.lock() = Arc::default();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        Process::dismiss(std::mem::take(&mut self.idle.lock().lock()));
    }
}

fn is_shell_syntax(word: &str) -> bool {
    ["|", "||", "&&", ";", "<", ">", ">>"].contains(&word) || word.starts_with("2>")
}
