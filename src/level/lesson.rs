//! The built-in levels: the files of `maps/`, compiled in.

/// A series of levels, each of which leads to the next.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Lesson {
    /// The MAP that stands for all of it, and its folder in `maps/`. The first has neither.
    pub name: Option<&'static str>,
    /// What it is about, to follow "a lesson on".
    pub subject: &'static str,
    maps: &'static [(&'static str, &'static str)],
    /// The heading of its recap.
    pub moral: &'static str,
    /// What it ends with: each technique, the job that it suits, and the levels that show it.
    pub recap: &'static [(&'static str, &'static str)],
}

/// One level of a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub lesson: &'static Lesson,
    /// From 1, within its lesson.
    pub number: usize,
    /// Such as `04-the-trap` or `searches/01-the-flood`.
    pub name: &'static str,
    /// The level file.
    pub text: &'static str,
}

impl Lesson {
    /// In the order in which they are taught.
    pub const ALL: [&Self; 3] = [&MOVERS, &SEARCHES, &ESCAPES];

    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim_end_matches('/');
        Self::ALL.into_iter().find(|it| it.name.is_some_and(|own| own.eq_ignore_ascii_case(name)))
    }

    pub fn levels(&'static self) -> impl ExactSizeIterator<Item = BuiltIn> + Clone {
        let level =
            move |(index, &(name, text))| BuiltIn { lesson: self, number: index + 1, name, text };
        self.maps.iter().enumerate().map(level)
    }

    /// The lesson that comes so many after this one, or before it.
    pub fn offset(&self, by: isize) -> Option<&'static Self> {
        let place = Self::ALL.iter().position(|it| it.name == self.name)?;
        Self::ALL.get(place.checked_add_signed(by)?).copied()
    }
}

/// The levels of the first lesson, which is what a command takes if it is given no MAP.
pub fn lesson() -> impl ExactSizeIterator<Item = BuiltIn> + Clone {
    MOVERS.levels()
}

/// The levels of every lesson.
pub fn all_built_in() -> impl Iterator<Item = BuiltIn> {
    Lesson::ALL.into_iter().flat_map(Lesson::levels)
}

/// The built-in level called `4`, `04`, `the-trap` or `04-the-trap`. Past the first lesson, a name
/// with a number starts with its lesson's, as in `searches/4`.
pub fn built_in(name: &str) -> Option<BuiltIn> {
    let (lesson, own) = match name.split_once('/') {
        Some((lesson, own)) => (Lesson::named(lesson)?, own),
        None => (&MOVERS, name),
    };
    let is_called = |level: &BuiltIn| {
        own.parse() == Ok(level.number)
            || name.eq_ignore_ascii_case(level.name)
            || own.eq_ignore_ascii_case(level.short_name())
    };
    let anywhere = || all_built_in().find(|level| name.eq_ignore_ascii_case(level.short_name()));
    lesson.levels().find(is_called).or_else(anywhere)
}

/// Whether a MAP of that name needs no file.
pub fn is_built_in(name: &str) -> bool {
    built_in(name).is_some() || Lesson::named(name).is_some()
}

impl BuiltIn {
    /// Its name without the number.
    pub fn short_name(&self) -> &'static str {
        self.name.split_once('-').map_or(self.name, |(_, name)| name)
    }
}

macro_rules! maps {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../maps/", $name, ".txt")))),*]
    };
}

static MOVERS: Lesson = Lesson {
    name: None,
    subject: "how a troll finds its way",
    moral: "Which technique suits which job",
    recap: &MOVERS_RECAP,
    maps: maps![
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
    ],
};

static SEARCHES: Lesson = Lesson {
    name: Some("searches"),
    subject: "how searches work",
    moral: "Which technique suits which job",
    recap: &SEARCHES_RECAP,
    maps: maps![
        "searches/01-the-flood",
        "searches/02-depth-first",
        "searches/03-fewest-or-cheapest",
        "searches/04-greedy-in-a-cup",
        "searches/05-a-good-guess",
        "searches/06-too-high",
        "searches/07-weight",
        "searches/08-ties",
        "searches/09-jumps",
        "searches/10-any-angle",
        "searches/11-a-crowd",
        "searches/12-a-troll-that-learns",
    ],
};

static ESCAPES: Lesson = Lesson {
    name: Some("escapes"),
    subject: "how to get past a troll",
    moral: "What each mover can't do",
    recap: &ESCAPES_RECAP,
    maps: maps![
        "escapes/01-the-pen",
        "escapes/02-rush-hour",
        "escapes/03-the-safe-side",
        "escapes/04-the-long-way-round",
        "escapes/05-one-tree",
        "escapes/06-the-blind-spot",
        "escapes/07-off-its-post",
        "escapes/08-dry-feet",
        "escapes/09-lose-the-scent",
        "escapes/10-the-vault",
    ],
};

const MOVERS_RECAP: [(&str, &str); 8] = [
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

const SEARCHES_RECAP: [(&str, &str); 9] = [
    ("bfs", "The fewest steps, where every step costs the same. (1, 3)"),
    ("dfs", "Whether there is a way at all. Don't walk the one that it finds. (2)"),
    (
        "dijkstra",
        "The cheapest way, with no guess to go by. Its cousin bidirectional searches from both ends. (3, 4)",
    ),
    ("greedy", "Some way, quickly. A cup or a swamp fools it. (4)"),
    (
        "astar",
        "The cheapest way, while h is never too high. A weight trades that for speed, and ties should go to the newest. (5 to 8)",
    ),
    ("jps", "As astar, on open ground of one cost. (9)"),
    ("theta", "Paths that look natural, in lines at any angle. (10)"),
    ("flow", "A crowd with one goal. (11)"),
    ("lrta", "No time to plan: one look round for each step. (12)"),
];

const ESCAPES_RECAP: [(&str, &str); 8] = [
    ("chase", "Step away from you, even to get round a wall. (1)"),
    ("road", "Leave the road, or change its round. (2)"),
    ("wall", "Look on its other side. (3)"),
    ("trace", "Let go of a wall before it is back on its old line. (4)"),
    ("line", "Go round a single tree. (5)"),
    ("waypoint", "Find you where you see no waypoint. (6)"),
    ("astar", "Take a quick way that it counts as dear. (8)"),
    ("guard", "Know more than it has seen, or follow a trail that has gone. (7, 9, 10)"),
];
