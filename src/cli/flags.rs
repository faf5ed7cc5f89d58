//! The flags that several commands share: the settings of a level, and the look of a picture.

use std::num::NonZeroUsize;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::level::{At, Key, Level, Settings};
use crate::text::count;
use crate::view::Theme;

// The values stay text here, so that a flag and a header line go through the same parser.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Settings (each replaces the level's header lines of its name)")]
pub struct SettingsFlags {
    /// How the trolls move; repeat it to compare movers, or give `all`
    #[arg(short, long, value_name = "NAME[:OPTION=VALUE,...]")]
    mover: Vec<String>,
    /// Give the trolls of one character their own mover, as in "g guard:sight=6"; may repeat
    #[arg(long, value_name = "CHAR MOVER", allow_hyphen_values = true)]
    troll: Vec<String>,
    /// What the player does once its route is over: still, wander or flee [default: still]
    #[arg(long, value_name = "MODE")]
    player: Option<String>,
    /// The player's moves, as in "E4 S2 NE wait3"; may repeat
    #[arg(long, value_name = "MOVES")]
    route: Vec<String>,
    /// How many directions a step may take [default: 8]
    #[arg(long, value_name = "4|8")]
    moves: Option<String>,
    /// A troll that enters a tile of cost c loses c - 1 ticks [default: false]
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    wading: Option<String>,
    /// Whether trolls may stand on one tile [default: share]
    #[arg(long, value_name = "share|block")]
    crowding: Option<String>,
    /// The same seed gives the same run [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// How many breadcrumbs the player's trail holds [default: 15]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    trail: Option<String>,
    /// The way that the trolls face at the start: N, NE, E, ... [default: E]
    #[arg(long, value_name = "DIR")]
    heading: Option<String>,
    /// The mover of the first troll, which then drops the crumbs that the others follow
    #[arg(long, value_name = "MOVER")]
    leader: Option<String>,
    /// How many ticks the trolls wait before they start
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    head_start: Option<String>,
    /// Stop this many ticks after the route ends [default: 20 for each open tile; more for lrta]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ticks: Option<String>,
    /// Start a troll here, in place of the map's; may repeat. 0,0 is the top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<String>,
    /// Start the player here, in place of the map's
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<String>,
    /// Link only these waypoints, as in "A-B B-C"
    #[arg(long, value_name = "LINKS")]
    links: Vec<String>,
    /// How a run must end, as in "astar caught <= 30" or "astar caught optimal"; may repeat
    #[arg(long, value_name = "MOVER OUTCOME")]
    expect: Vec<String>,
    /// Silence the warning with this code; may repeat
    #[arg(long, value_name = "CODE")]
    allow: Vec<String>,
    /// What the map's characters mean, as in "X%=wall m=cost:5 M=troll >=exit"
    #[arg(long, value_name = "CHARS=TILE", allow_hyphen_values = true)]
    legend: Vec<String>,
    /// Read the map as movingai, json, digits, costs, pacman, sokoban, maze or trollpath
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// The layers of a Tiled or LDtk map that have the walls, as in A,B [default: those named for collision or walls]
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// The lines of the file that are the grid, as in 4-9; several ranges are several levels
    #[arg(long, value_name = "FIRST-LAST")]
    lines: Option<String>,
}

/// The settings made of the values that each key's flag was given.
pub fn parse_settings<'a>(values: impl Fn(Key) -> &'a [String]) -> anyhow::Result<Settings> {
    let mut settings = Settings::default();
    for key in Key::ALL {
        for value in values(key) {
            settings.set(key, value).with_context(|| format!("--{key}"))?;
        }
    }
    Ok(settings)
}

impl SettingsFlags {
    pub fn values(&self, key: Key) -> &[String] {
        match key {
            Key::Mover => &self.mover,
            Key::Troll => &self.troll,
            Key::Crowding => self.crowding.as_slice(),
            Key::Player => self.player.as_slice(),
            Key::Route => &self.route,
            Key::Moves => self.moves.as_slice(),
            Key::Wading => self.wading.as_slice(),
            Key::Seed => self.seed.as_slice(),
            Key::Trail => self.trail.as_slice(),
            Key::Heading => self.heading.as_slice(),
            Key::Leader => self.leader.as_slice(),
            Key::HeadStart => self.head_start.as_slice(),
            Key::Ticks => self.ticks.as_slice(),
            Key::From => &self.from,
            Key::To => self.to.as_slice(),
            Key::Links => &self.links,
            Key::Expect => &self.expect,
            Key::Allow => &self.allow,
            Key::Legend => &self.legend,
            Key::Format => self.format.as_slice(),
            Key::Layer => self.layer.as_slice(),
            Key::Lines => self.lines.as_slice(),
            Key::Version
            | Key::Start
            | Key::Goal
            | Key::Title
            | Key::About
            | Key::Say
            | Key::Ask
            | Key::Survive
            | Key::Inside
            | Key::Under => &[],
        }
    }
}

// For the screen and the exports: which moment to show, and how it looks.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Picture")]
pub struct ViewFlags {
    /// Show this tick or expansion, the end, or where the movers first differ; 7:12 is expansion
    /// 12 of tick 7
    #[arg(long, value_name = "N|end|diverge")]
    pub at: Option<At>,
    /// Start inside the search, where --at counts expansions [default: as the level says]
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub inside: Option<bool>,
    /// Explain this troll, counted from 1 in reading order
    #[arg(long, value_name = "N")]
    pub explain: Option<NonZeroUsize>,

    /// The colours; `contrast` is for projectors, and `mono` has none
    #[arg(long, value_parser = theme_parser())]
    pub theme: Option<Theme>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
}

impl ViewFlags {
    /// The troll to explain, from 0.
    pub fn troll_of(&self, level: &Level) -> anyhow::Result<usize> {
        let (number, trolls) =
            (self.explain.map_or(1, NonZeroUsize::get), level.troll_starts().len());
        ensure!(number <= trolls.max(1), "--explain: the level has {}", count(trolls, "troll"));
        Ok(number - 1)
    }
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let named = |name: String| {
        Theme::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or_default()
    };
    PossibleValuesParser::new(Theme::ALL.map(Theme::name)).map(named)
}
