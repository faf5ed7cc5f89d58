//! Reading, writing and saving levels.

#[path = "../common/mod.rs"]
mod common;

mod as_people_write;
mod command_line;
mod costs;
mod formats;
mod imports;
mod items;
mod level_file;
mod limits;
mod patching;
mod project;
mod properties;
mod real_data;
mod saved_another_way;
mod saving;
mod script;
mod support;
mod tables;
mod weighing;
