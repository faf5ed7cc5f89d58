//! The built-in levels: the files of `maps/`, compiled in.

/// One level of the lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// From 1.
    pub number: usize,
    /// Such as `04-the-trap`.
    pub name: &'static str,
    /// The level file.
    pub text: &'static str,
}

macro_rules! maps {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../maps/", $name, ".txt")))),*]
    };
}

const MAPS: &[(&str, &str)] = maps![
    "01-two-ways-to-chase",
    "02-one-wall",
    "03-stumble-and-look",
    "04-the-trap",
    "05-letting-go",
    "06-the-wrong-hand",
    "07-breadcrumbs",
    "08-cold-trail",
    "09-follow-the-leader",
    "10-the-race-track",
    "11-left-hand",
    "12-nothing-to-hold",
    "13-signposts",
    "14-the-missing-link",
    "15-the-next-chapter",
    "16-your-turn",
];

/// The built-in levels, in the order in which they are taught.
pub fn lesson() -> impl ExactSizeIterator<Item = BuiltIn> + Clone {
    MAPS.iter().enumerate().map(|(index, &(name, text))| BuiltIn { number: index + 1, name, text })
}

/// The built-in level called `4`, `04`, `the-trap` or `04-the-trap`.
pub fn built_in(name: &str) -> Option<BuiltIn> {
    lesson().find(|level| {
        name.parse() == Ok(level.number)
            || name.eq_ignore_ascii_case(level.name)
            || name.eq_ignore_ascii_case(level.short_name())
    })
}

impl BuiltIn {
    /// Its name without the number.
    pub fn short_name(&self) -> &'static str {
        self.name.split_once('-').map_or(self.name, |(_, name)| name)
    }
}

/// What the lesson ends with: each technique, the job that it suits, and the levels that show it.
pub const RECAP: [(&str, &str); 8] = [
    (
        "chase, line",
        "Open ground. They cost nothing to work out, line looks natural, and any wall stops both. (1, 2)",
    ),
    ("random", "A few scattered trees. It is hopeless in a trap. (3, 4)"),
    (
        "trace",
        "Large obstacles, with no map in mind. It gets round, but may take the long way. (4 to 6)",
    ),
    (
        "crumbs",
        "Tracking a player, or moving a group behind one leader, for as long as the trail lasts. (7 to 9)",
    ),
    ("road", "Patrols and traffic that keep to a track. (10)"),
    (
        "wall",
        "Exploring rooms. It needs a wall to hold, and misses what that wall doesn't lead to. (11, 12)",
    ),
    (
        "waypoint",
        "A map that never changes: no search during play, but someone must place the waypoints well. (13, 14)",
    ),
    ("astar", "The cheapest way on any map, paid for by a search each time the player moves. (15)"),
];
