//! A screen with no terminal: keys go in, and cells come out.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;
use trollpath::internals::level::{self, Settings};
use trollpath::internals::movers::Roster;
use trollpath::internals::tui::{App, Document, Launch, Page};

pub struct Desk {
    app: App,
    pub area: Rect,
    /// Time passes only when a test says so.
    now: Instant,
    pub folder: TempDir,
}

pub fn page(name: &str, text: &str) -> Page {
    Page::new(name.into(), level::parse(text).unwrap(), &Roster::default()).unwrap()
}

pub fn rows(buffer: &Buffer, area: Rect) -> Vec<String> {
    area.rows().map(|row| row.positions().map(|at| buffer[at].symbol()).collect()).collect()
}

/// The words in a part of the screen, as one line.
pub fn words(buffer: &Buffer, area: Rect) -> String {
    rows(buffer, area).join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Desk {
    pub fn open(launch: Launch, folder: TempDir) -> Self {
        let app = App::new(Launch { folder: folder.path().into(), ..launch }, Arc::new(|| {}));
        let mut desk = Self { app, area: Rect::new(0, 0, 80, 24), now: Instant::now(), folder };
        desk.settle();
        desk.buffer();
        desk
    }

    /// The lesson, at the level of that number.
    pub fn lesson(number: usize) -> Self {
        let pages = level::lesson().map(|level| page(level.name, level.text)).collect();
        Self::open(
            Launch { pages, first: number - 1, ..Launch::default() },
            TempDir::new().unwrap(),
        )
    }

    /// One level, with `/` for each line end.
    pub fn level(text: &str) -> Self {
        let pages = vec![page("level", &text.replace('/', "\n"))];
        Self::open(Launch { pages, ..Launch::default() }, TempDir::new().unwrap())
    }

    /// A file with those bytes.
    pub fn file(bytes: &[u8]) -> (Self, PathBuf) {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("maps").join("level.txt");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        (Self::open(Self::launch_of(&path), folder), path)
    }

    pub fn launch_of(path: &Path) -> Launch {
        Self::launch_with(path, Settings::default())
    }

    pub fn launch_with(path: &Path, flags: Settings) -> Launch {
        let bytes = fs::read(path).unwrap();
        let levels = level::read(&bytes, &flags).unwrap().into_iter().zip(1..);
        let page = |(level, number): (Result<_, _>, _)| {
            Page::new("level.txt".into(), level.unwrap(), &Roster::default())
                .unwrap()
                .of_file(path, number)
        };
        let pages = levels.map(page).collect();
        Launch {
            pages,
            flags,
            documents: [(path.into(), Document::new(Some(bytes.into()), true))].into(),
            ..Launch::default()
        }
    }

    /// Keys by name, as in `n*3 Right S-Down End`, each after the last has taken effect.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            let (name, times) = word
                .rsplit_once('*')
                .and_then(|(name, times)| Some((name, times.parse().ok()?)))
                .unwrap_or((word, 1));
            for _ in 0..times {
                self.send(&key(name));
                self.settle();
            }
        }
        self
    }

    /// Keys that come faster than any worker.
    pub fn burst(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.send(&key(name));
        }
        self.settle()
    }

    /// Presses the button on the first cell, drags through the rest, and lets go.
    pub fn drag(&mut self, cells: &[(u16, u16)]) -> &mut Self {
        let left = MouseButton::Left;
        let kinds = std::iter::once(MouseEventKind::Down(left))
            .chain(std::iter::repeat(MouseEventKind::Drag(left)));
        for (kind, &(column, row)) in
            kinds.zip(cells).chain(cells.last().map(|last| (MouseEventKind::Up(left), last)))
        {
            self.send(&Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }));
            self.settle();
        }
        self
    }

    /// Doesn't wait for the workers.
    pub fn send(&mut self, event: &Event) {
        self.app.handle(event, self.now);
    }

    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.now += time;
        self.app.refresh(self.now);
        self
    }

    pub fn settle(&mut self) -> &mut Self {
        self.app.refresh(self.now);
        while self.app.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            self.app.refresh(self.now);
        }
        self.wait(Duration::ZERO)
    }

    /// Lets time pass until `text` is on screen.
    pub fn until(&mut self, text: &str) -> &mut Self {
        for _ in 0..5000 {
            if self.wait(Duration::from_millis(400)).text().contains(text) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("never saw {text:?} in\n{}", self.text());
    }

    pub fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(self.area);
        self.app.draw(self.area, &mut buffer);
        buffer
    }

    pub fn text(&mut self) -> String {
        rows(&self.buffer(), self.area).join("\n")
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
        self
    }

    /// The leftmost cell in which `glyph` stands out from the map.
    pub fn find(&mut self, glyph: &str) -> (u16, u16) {
        let buffer = self.buffer();
        let page = buffer[(0, 0)].bg;
        let above_legend = Rect { height: self.area.height - 5, ..self.area };
        let found = above_legend
            .positions()
            .filter(|&at| buffer[at].symbol() == glyph && buffer[at].bg != page);
        let at = found.min_by_key(|at| at.x).unwrap();
        (at.x, at.y)
    }
}

pub fn key(name: &str) -> Event {
    let (modifiers, name) = match name.split_at_checked(2) {
        Some(("S-", name)) => (KeyModifiers::SHIFT, name),
        Some(("C-", name)) => (KeyModifiers::CONTROL, name),
        _ => (KeyModifiers::NONE, name),
    };
    let code = match name {
        "Up" => KeyCode::Up,
        "Down" => KeyCode::Down,
        "Left" => KeyCode::Left,
        "Right" => KeyCode::Right,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PgUp" => KeyCode::PageUp,
        "PgDn" => KeyCode::PageDown,
        "Tab" => KeyCode::Tab,
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Backspace" => KeyCode::Backspace,
        "F5" => KeyCode::F(5),
        "Space" => KeyCode::Char(' '),
        _ => KeyCode::Char(name.parse().unwrap()),
    };
    Event::Key(KeyEvent::new(code, modifiers))
}
