//! Loads a map in any format and says what is on it: `cargo run --example load_a_level [FILE]`.

use trollpath::{Error, Level, Pos, Tile};

fn main() -> Result<(), Error> {
    let level = match std::env::args_os().nth(1) {
        Some(file) => Level::load(file)?,
        None => Level::parse("title: A yard\n\n#######\n#T.#.P#\n#.....#\n#######")?,
    };
    let tiles = (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Pos::new(x, y)));
    let blocked = tiles.filter(|&pos| level.tile(pos).is_some_and(Tile::blocks)).count();
    println!(
        "{}: {}x{}, with {blocked} blocked tiles",
        level.title().unwrap_or("untitled"),
        level.width(),
        level.height()
    );
    for troll in level.trolls() {
        println!("a troll starts at {troll}");
    }
    for warning in level.warnings() {
        println!("warning: {warning}");
    }
    Ok(())
}
