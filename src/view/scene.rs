//! Everything that one picture shows, borrowed. The screen and the exports both draw from this.

use super::{Camera, Look};
use crate::analysis::{Finding, HeatMap};
use crate::explain::Exhibit;
use crate::grid::{Dir, Pos, Tile};
use crate::level::{Level, Meaning, Tick};
use crate::movers::{Decision, MoverSpec};
use crate::sim::{Pane, Snapshot};

#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub level: &'a Level,
    /// Shown if the level has no title.
    pub name: &'a str,
    /// Which level this is, from 1, and of how many.
    pub place: Option<(usize, usize)>,
    /// One for each pane.
    pub movers: &'a [MoverSpec],
    /// None until the first frame has been worked out.
    pub snapshot: Option<&'a Snapshot>,
    pub focus: usize,
    pub study: Study<'a>,
    pub look: Look,
    pub chrome: Chrome,
    pub camera: Camera,
    pub overlays: Overlays,
    pub cursor: Option<Pos>,
    pub findings: &'a [Finding],
    /// The right end of the header, such as `paused 3/s`.
    pub status: &'a str,
    pub notice: Option<&'a Notice>,
    /// What the footer offers.
    pub hints: &'a [Hint],
    pub popup: Option<&'a Popup>,
}

impl<'a> Scene<'a> {
    /// The run and nothing else: no cursor, notice, keys or menu.
    pub fn new(
        level: &'a Level,
        movers: &'a [MoverSpec],
        snapshot: Option<&'a Snapshot>,
        look: Look,
    ) -> Self {
        Self {
            level,
            name: "",
            place: None,
            movers,
            snapshot,
            focus: 0,
            study: Study::Watch,
            look,
            chrome: Chrome::Screen,
            camera: Camera::default(),
            overlays: Overlays::default(),
            cursor: None,
            findings: &[],
            status: "",
            notice: None,
            hints: &[],
            popup: None,
        }
    }

    pub fn pane(&self, index: usize) -> Option<&'a Pane> {
        self.snapshot?.panes.get(index)?.as_ref()
    }

    /// What a pane's mover has to show, for what the user is doing.
    pub const fn exhibit(&self, pane: &'a Pane) -> &'a Exhibit {
        match self.study {
            Study::Inside { exhibit, .. } => exhibit,
            _ if self.is_hidden() => &pane.clues,
            _ => &pane.exhibit,
        }
    }

    pub fn tick(&self) -> Tick {
        self.snapshot.map_or(0, |snapshot| snapshot.tick)
    }

    /// Whether the decision is a secret for now.
    pub const fn is_hidden(&self) -> bool {
        matches!(self.study, Study::Predict(Quiz { guess: Guess::Pending, .. }))
    }
}

/// How much is drawn round the maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chrome {
    Screen,
    /// All but the keys.
    Slide,
    /// Only the header and the legend.
    Bare,
}

/// What the user is doing with the run.
#[derive(Clone, Copy, Debug)]
pub enum Study<'a> {
    Watch,
    /// Inside the work behind a decision, after so many of its steps.
    Inside {
        done: usize,
        exhibit: &'a Exhibit,
    },
    Predict(Quiz),
    /// The map, or while there is none, how many starts are done and of how many.
    Heat(Result<&'a HeatMap, (usize, usize)>),
    Edit(Editing<'a>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    pub guess: Guess,
    pub right: u32,
    pub asked: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Guess {
    #[default]
    Pending,
    /// A step, or none for standing still.
    Made(Option<Dir>),
    /// Shown with no guess, or with nothing to guess.
    Passed,
}

impl Guess {
    /// Where the mover drew at random, every step that it could have drawn is right.
    pub fn is_right(step: Option<Dir>, decision: &Decision) -> bool {
        step == decision.step() || step.is_some_and(|step| decision.drawn_from.contains(step))
    }
}

/// The editor's state.
#[derive(Clone, Copy, Debug)]
pub struct Editing<'a> {
    pub brush: Brush,
    pub tool: Tool,
    /// The tiles of a line or a box that is being drawn.
    pub stroke: &'a [Pos],
    pub is_checked: bool,
}

/// The editor paints whatever a character of a level file can stand for.
pub type Brush = Meaning;

/// In the order of their keys, 1 to 9.
pub const BRUSHES: [Brush; 9] = [
    Brush::Tile(Tile::Wall),
    Brush::Tile(Tile::Floor),
    Brush::Tile(Tile::Tree),
    Brush::Tile(Tile::Road),
    Brush::Tile(Tile::Swamp),
    Brush::Tile(Tile::Water),
    Brush::Troll,
    Brush::Player,
    Brush::Waypoint,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Line,
    Rectangle,
    Block,
    Fill,
}

impl Tool {
    pub const fn name(self) -> &'static str {
        ["pen", "line", "rectangle", "block", "fill"][self as usize]
    }
}

/// A layer of the map that can be turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Line,
    Sight,
    View,
    Crumbs,
    Visits,
    Graph,
    Search,
    Numbers,
}

impl Overlay {
    pub const ALL: [Self; 8] = [
        Self::Line,
        Self::Sight,
        Self::View,
        Self::Crumbs,
        Self::Visits,
        Self::Graph,
        Self::Search,
        Self::Numbers,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "its line or plan",
            Self::Sight => "line of sight",
            Self::View => "field of view",
            Self::Crumbs => "breadcrumbs",
            Self::Visits => "tiles visited",
            Self::Graph => "waypoint links",
            Self::Search => "tiles searched",
            Self::Numbers => "numbers on tiles",
        }
    }
}

/// The overlays that are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlays([bool; Overlay::ALL.len()]);

impl Default for Overlays {
    fn default() -> Self {
        Self(Overlay::ALL.map(|overlay| overlay != Overlay::View))
    }
}

impl Overlays {
    pub const fn shows(self, overlay: Overlay) -> bool {
        self.0[overlay as usize]
    }

    pub const fn toggle(&mut self, overlay: Overlay) {
        self.0[overlay as usize] ^= true;
    }
}

/// A message in the place of the level's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    Error,
}

/// One entry of the footer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub keys: &'static str,
    pub label: &'static str,
    /// Whether it stays however narrow the footer is, as the ways out do.
    pub is_kept: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Popup {
    List(List),
    Comparison,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    pub title: String,
    pub rows: Vec<Row>,
    /// The row that is lit, or in a list to read, the first one shown.
    pub at: usize,
    /// A paragraph under the rows.
    pub note: String,
    pub placement: Placement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Heading(String),
    Item { label: String, value: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In a bottom corner, so that the effect of each change can be seen.
    Aside,
    /// In the middle, to choose from.
    Centre,
    /// In the middle, to read: no row is lit.
    Page,
}
