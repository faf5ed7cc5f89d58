//! The host's loop: take a request, work for a moment, and draw if anything has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use trollpath::internals::formats::is_companion;
use trollpath::internals::level::{Lesson, LevelError, Project};
use trollpath::internals::screen::{App, Copied, Files, Host, Input, Launch, Visit};
use trollpath::internals::text::count;
use trollpath::internals::view::{Ink, Look, Rgb, Tone, Words};

use crate::contents::{Contents, texts};
use crate::files::Folder;
use crate::messages::{Activity, Colours, Frame, GivenFile, Part, Reply, Request};
use crate::tasks::Tasks;
use crate::{ansi, input, layers, link};

/// How long the jobs may run before a key gets its turn. Quicker work is never seen half done.
const TURN: Duration = Duration::from_millis(30);
/// So many slices are spent on the words of a first screen, however slow its mover.
const MOST_SLICES: usize = 2000;

pub struct Screen {
    app: App,
    tasks: Tasks,
    folder: Arc<Folder>,
    /// The window, and the cells that the page was last sent.
    area: Rect,
    shown: Buffer,
    is_stale: bool,
    /// What the page was last told.
    activity: Activity,
    outbox: Vec<Reply>,
    /// Files that wait for a frame to say so, since the screen stands still while they are read.
    unread: Vec<GivenFile>,
}

impl Screen {
    pub fn new(contents: &Contents) -> Result<Self, LevelError> {
        let (tasks, folder) = (Tasks::default(), Arc::new(Folder::default()));
        let look = Look { true_colour: true, ..Look::default() };
        let launch =
            Launch { library: contents.library()?, look, is_in_page: true, ..Launch::default() };
        let app = App::new(launch, Host { jobs: tasks.jobs(), files: folder.clone() });
        let (area, shown, outbox, unread) = Default::default();
        Ok(Self {
            app,
            tasks,
            folder,
            area,
            shown,
            is_stale: true,
            activity: Activity::Working,
            outbox,
            unread,
        })
    }

    pub fn handle(&mut self, request: Request, now: Duration) {
        // A key that follows a file is meant for it.
        self.open_unread();
        self.is_stale = true;
        match request {
            Request::Resize { columns, rows } => self.area = Rect::new(0, 0, columns, rows),
            Request::Key { key, has_shift, has_ctrl } => {
                input::key(&key, has_shift, has_ctrl)
                    .inspect(|&key| self.app.handle(&Input::Key(key), now));
            }
            Request::Mouse { gesture, column, row } => {
                self.app.handle(&Input::Mouse(input::mouse(gesture), column, row), now);
            }
            Request::Paste { text } if self.app.is_typing() => {
                self.app.handle(&Input::Paste(text), now);
            }
            Request::Paste { text } => {
                self.receive(vec![GivenFile {
                    name: self.free_name("pasted.txt"),
                    bytes: text.into_bytes(),
                }]);
            }
            Request::Open { files } => self.receive(files),
            Request::Follow { fragment } => match link::read(&fragment) {
                Ok(bookmark) => self.app.visit(&Visit::Bookmark(bookmark.into())),
                Err(why) => {
                    self.app.tell(Tone::Error, &format!("The link can't be followed: {why}."));
                }
            },
            Request::Shelf { lesson } => {
                self.app.visit(&Visit::Shelf(lesson.and_then(|it| Lesson::ALL.get(it).copied())));
            }
            Request::MakeLink | Request::MakePage if self.app.is_in_doubt() => {
                self.app.tell(Tone::Error, "There is no level to share yet. Pick a reading first.");
            }
            Request::MakeLink => match link::write(&self.app.bookmark()) {
                Ok(fragment) => self.outbox.push(Reply::Link { fragment }),
                Err(why) => self.app.tell(
                    Tone::Error,
                    &format!("This level gets no link: {why}. Save as page has room for it."),
                ),
            },
            Request::MakePage => self.make_page(),
            Request::Tell { text, is_error } => {
                self.app.tell(if is_error { Tone::Error } else { Tone::Info }, &text);
            }
        }
    }

    /// Gives the jobs a turn, and says how long the next can wait.
    pub fn work(&mut self, clock: impl Fn() -> Duration) -> Duration {
        if !self.unread.is_empty() && self.is_stale && !self.area.is_empty() {
            return Duration::ZERO;
        }
        self.open_unread();
        let deadline = clock() + TURN;
        self.is_stale |= self.app.refresh(clock());
        while self.tasks.slice() {
            if self.tasks.take_news() {
                self.is_stale |= self.app.refresh(clock());
            }
            if clock() >= deadline {
                return Duration::ZERO;
            }
        }
        self.app.next_refresh(clock())
    }

    pub fn replies(&mut self) -> Vec<Reply> {
        let is_busy = self.app.is_busy() || !self.unread.is_empty();
        let activity = match (self.app.is_playing(), is_busy) {
            (true, _) => Activity::Playing,
            (false, true) => Activity::Working,
            (false, false) => Activity::Idle,
        };
        let is_new = std::mem::replace(&mut self.activity, activity) != activity;
        // Until the page has measured itself, there is nothing to draw on.
        let frame = (!self.area.is_empty() && (std::mem::take(&mut self.is_stale) || is_new))
            .then(|| Reply::Frame(self.frame().into()));
        frame.into_iter().chain(self.folder.take_downloads()).chain(self.outbox.drain(..)).collect()
    }

    fn frame(&mut self) -> Frame {
        let mut cells = Buffer::empty(self.area);
        self.app.draw(self.area, &mut cells);
        let paper = layers::take_paper(&mut cells, self.app.with_scene(|scene| scene.look));
        let ansi = ansi::update(&self.shown, &cells);
        self.shown = cells;
        let library = self.app.library();
        self.app.with_scene(|scene| {
            let css = |ink| {
                let Rgb([red, green, blue]) = scene.look.rgb(ink);
                format!("#{red:02x}{green:02x}{blue:02x}")
            };
            let [page, panel, text, accent] =
                [Ink::Page, Ink::Panel, Ink::Text, Ink::Accent].map(css);
            Frame {
                columns: self.area.width,
                rows: self.area.height,
                ansi,
                paper,
                texts: texts(&Words::of(scene)),
                colours: Colours { page, panel, text, accent },
                lesson: library.lesson.and_then(number_of),
                has_own_levels: library.has_own_levels(),
                part: if self.app.is_puzzle() {
                    Part::Puzzle
                } else if scene.level.script.survive.is_some()
                    || scene.is_hidden() && !scene.is_inside()
                {
                    Part::Point
                } else {
                    Part::Watch
                },
                activity: self.activity,
                has_unsaved_edits: !self.app.unsaved().is_empty(),
            }
        })
    }

    fn receive(&mut self, files: Vec<GivenFile>) {
        self.unread = files;
        self.app.tell(Tone::Info, "Reading…");
    }

    fn open_unread(&mut self) {
        if self.unread.is_empty() {
            return;
        }
        self.is_stale = true;
        let (mut paths, mut has_parts) = (Vec::new(), false);
        let is_a = |name: &str, kind| Path::new(name).extension().is_some_and(|it| it == kind);
        let has_ldtk_project = self.unread.iter().any(|it| is_a(&it.name, "ldtk"));
        for GivenFile { name, bytes } in std::mem::take(&mut self.unread) {
            // A name that comes again later is the same file, changed. Here it is another folder's.
            let name =
                if paths.contains(&PathBuf::from(&name)) { self.free_name(&name) } else { name };
            // A map reads such a file when it names it.
            let is_part = is_companion(&bytes) || has_ldtk_project && is_a(&name, "ldtkl");
            has_parts |= is_part;
            self.folder.put(Path::new(&name), bytes);
            paths.extend((name != Project::FILE_NAME && !is_part).then(|| PathBuf::from(name)));
        }
        if paths.is_empty() && has_parts {
            self.app.tell(
                Tone::Info,
                "That is no map. It is kept for the Tiled maps that you open next.",
            );
        } else if paths.is_empty() {
            self.app
                .tell(Tone::Info, "The .trollpath file now holds for every file that you open.");
        } else {
            self.app.visit(&Visit::Files(paths));
        }
    }

    /// That name, with a number if it is taken.
    fn free_name(&self, name: &str) -> String {
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..u32::MAX).map(|number| format!("{stem}-{number}{ending}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| self.folder.stamp(Path::new(name)).is_none()).unwrap_or_default()
    }

    fn make_page(&mut self) {
        let (contents, held) = match self.app.copy_levels() {
            Copied::Lesson(lesson) => (
                Contents::Lessons(number_of(lesson).unwrap_or(0)),
                "the lessons, and opens on this one".into(),
            ),
            Copied::Levels(levels) => {
                let held = count(levels.len(), "level") + ", with your edits and settings";
                (Contents::Levels(levels), held)
            }
        };
        match markup(&contents) {
            Ok(html) => {
                self.outbox.push(Reply::Page { html });
                self.app.tell(Tone::Info, &format!("Downloaded a page that holds {held}."));
            }
            Err(why) => self.app.tell(Tone::Error, &format!("No page was saved: {why}.")),
        }
    }
}

/// What a page with those contents has in its markup, so that its words are there before any script has run.
pub fn markup(contents: &Contents) -> Result<String, LevelError> {
    let mut screen = Screen::new(contents)?;
    for _ in 0..MOST_SLICES {
        screen.tasks.slice();
        screen.app.refresh(Duration::ZERO);
        if !screen.app.is_busy() {
            break;
        }
    }
    Ok(contents.html(&screen.app.with_scene(Words::of)))
}

fn number_of(lesson: &Lesson) -> Option<usize> {
    Lesson::ALL.iter().position(|&it| it == lesson)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen_after(request: Request) -> Screen {
        let mut screen = Screen::new(&Contents::Lessons(0)).unwrap();
        screen.handle(Request::Resize { columns: 80, rows: 24 }, Duration::ZERO);
        screen.handle(request, Duration::ZERO);
        screen
    }

    /// The words of the frame that one turn gives.
    fn turn(screen: &mut Screen) -> Vec<String> {
        screen.work(|| Duration::ZERO);
        let Some(Reply::Frame(frame)) = screen.replies().pop() else { return Vec::new() };
        frame.texts.into_iter().map(|it| it.text).collect()
    }

    #[test]
    fn a_map_is_announced_before_it_is_read_however_it_comes() {
        let text = "title: Mine\n\nT..P";
        let file = GivenFile { name: "a.txt".into(), bytes: text.into() };
        for request in [Request::Paste { text: text.into() }, Request::Open { files: vec![file] }] {
            let mut screen = screen_after(request);
            let says =
                |words: Vec<String>| ["Reading…", "Mine"].map(|it| words.contains(&it.into()));
            assert_eq!(says(turn(&mut screen)), [true, false]);
            assert_eq!(says(turn(&mut screen)), [false, true]);
        }
    }

    #[test]
    fn a_map_reads_the_tileset_that_is_dropped_with_it() {
        let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="../art/set.tsx"/>
            <layer name="Walls"><data encoding="csv">1,1,1</data></layer></map>"#;
        let tileset = r#"<tileset><tile id="0" type="floor"/></tileset>"#;
        let files = [("set.tsx", tileset), ("cave.tmx", map)]
            .map(|(name, text)| GivenFile { name: name.into(), bytes: text.into() });
        let mut screen = screen_after(Request::Open { files: files.into() });
        let words = [turn(&mut screen), turn(&mut screen)].concat().join(" ");
        assert!(words.contains("cave.tmx") && !words.contains("be used"), "{words}");
    }

    #[test]
    fn a_request_right_after_a_map_acts_on_that_map() {
        let mut screen = screen_after(Request::Paste { text: "T..P".into() });
        screen.handle(Request::MakeLink, Duration::ZERO);
        let is_its_link = |reply: &Reply| match reply {
            Reply::Link { fragment } => fragment.contains("pasted.txt"),
            _ => false,
        };
        assert!(screen.replies().iter().any(is_its_link));
    }
}
