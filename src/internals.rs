//! What the binary, the tests and the benchmarks reach into. None of it is part of the API: any release
//! may change it.

pub mod cancel {
    pub use crate::cancel::Cancel;
}

pub mod dice {
    pub use crate::dice::Dice;
}

pub mod grid {
    pub use crate::grid::{Board, Cost, Dir, DirSet, Grid, Moves, Pos, Regions, Tile};
}

pub mod level {
    pub use crate::level::{
        Code, Format, Key, Legend, Level, LevelError, Link, MAX_FILE_BYTES, Outcome, PatchError,
        Place, PlayerMode, Route, Settings, Tick, Waypoint, built_in, generate, lesson, parse,
        patch, read, read_file, read_stream, save, save_new, write,
    };
}

pub mod search {
    pub use crate::search::{
        Atlas, BadLink, Found, Graph, Heuristic, Hop, LinkFault, Node, Path, Query, Scratch,
        SearchLog, Seen, Strategy, Table, TableLog, TableMethod, distances_from, distances_to,
        find_path, jps_applies, record_search, record_table,
    };
}

pub mod movers {
    pub use crate::movers::{MoverSpec, Roster, Trail, Value, Values};
}

pub mod sim {
    pub use crate::sim::{
        Cast, Ending, Frame, Report, Run, Setup, Snapshot, Stage, Timeline, Tools, Verdict, When,
    };
}

pub mod analysis {
    pub use crate::analysis::{Finding, HeatMap, Progress, expectations, findings, heat, scenario};
}

pub mod view {
    pub use crate::view::{Ink, Layout, Look, Scale, Scene, Theme};
}

pub mod tui {
    pub use crate::tui::{App, Document, Launch, Page, Screen, key_table};
}

pub mod cli {
    pub use crate::cli::{diagnostic, exec, main, source};
}
