//! The interactive screen. A key becomes an action, the action updates the [`App`], and the view draws it.

mod action;
mod app;
mod dialog;
mod document;
mod editor;
mod event_loop;
mod keys;
mod menu;
mod page;
mod picture;
mod runner;
mod shapes;
mod terminal;
mod update;
mod worker;

pub use app::{App, Launch};
pub use document::Document;
pub use editor::blank_level;
pub use event_loop::show;
pub use keys::key_table;
pub use page::Page;
pub use terminal::Screen;
