//! Grids in plain text: finding them among a file's other lines, and cutting them into cells.
//!
//! `finder` goes through the file. It hands each paragraph to `paragraph`, which marks the rows, and
//! `sections` gives each grid the lines that belong to it. `table` then cuts a grid's rows.

mod finder;
mod headings;
pub(super) mod line;
mod literal;
mod markdown;
mod paragraph;
mod sections;
mod table;

pub(super) use finder::{find, stated};
pub(super) use paragraph::{is_repetitive, longest_even_run};
pub(super) use sections::{Section, Syntax};
pub(super) use table::frame;
