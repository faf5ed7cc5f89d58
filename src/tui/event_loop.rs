//! The loop: wait for a key, a worker or the clock; update; draw if anything changed.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};

use super::app::Exit;
use super::{App, Launch, Screen};

/// However fast keys arrive, the screen is drawn this often.
const LONGEST_BATCH: Duration = Duration::from_millis(40);

enum Message {
    Input(io::Result<Event>),
    /// A worker has something to show.
    Wake,
    Resumed,
}

/// Runs the screen until the user quits, and gives the commands that replay the runs saved.
/// `clean_up` runs if a signal or a panic ends the process instead.
pub fn show(launch: Launch, clean_up: fn()) -> io::Result<Vec<String>> {
    let (sender, messages) = mpsc::channel();
    let send =
        |sender: Sender<Message>, message: fn() -> Message| move || _ = sender.send(message());
    let mut screen = Screen::take(clean_up, send(sender.clone(), || Message::Resumed))?;
    let mut app = App::new(launch, Arc::new(send(sender.clone(), || Message::Wake)));
    thread::spawn(move || while sender.send(Message::Input(event::read())).is_ok() {});

    let mut is_stale = true;
    // A closed terminal sends SIGHUP only to a process that it controls, so look as well.
    while io::stdout().is_terminal() {
        is_stale |= app.refresh(Instant::now());
        if app.exit == Some(Exit::Quit) {
            return Ok(app.replays);
        }
        if std::mem::take(&mut is_stale) {
            screen.draw(|frame| app.draw(frame.area(), frame.buffer_mut()))?;
        }
        let first = messages.recv_timeout(app.patience(Instant::now())).ok();
        let deadline = Instant::now() + LONGEST_BATCH;
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => is_stale |= app.handle(&event?, Instant::now()),
                Message::Resumed => is_stale = screen.take_again().map(|()| true)?,
                Message::Wake => {}
            }
            match app.exit.take() {
                Some(Exit::Quit) => return Ok(app.replays),
                Some(Exit::Suspend) => screen.suspend()?,
                None if Instant::now() > deadline => break,
                None => {}
            }
        }
    }
    Ok(Vec::new())
}
