//! Steps a troll round a wall, and prints each decision: `cargo run --example step_a_run [MOVER]`.

use trollpath::{Error, Level, Run};

fn main() -> Result<(), Error> {
    let mover = std::env::args().nth(1).unwrap_or_else(|| "trace".to_owned());
    let level = Level::parse(".......\nT..#..P\n...#...")?.with("moves", "4")?;
    let mut run = Run::new(&level, &mover)?;
    while let (None, Some(decision)) = (run.outcome(), run.decision(0)) {
        println!(
            "tick {} at {}, {}: {}",
            run.tick(),
            run.trolls()[0],
            decision.state(),
            decision.reason()
        );
        run.step();
    }
    println!("{} at tick {}", run.finish(), run.tick());
    Ok(())
}
