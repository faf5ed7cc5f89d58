//! `trollpath list`: the movers and the built-in levels.

use super::Status;
use super::output::{FAINT, Out, OutError, PLAIN, STRONG};
use crate::level;
use crate::movers::{EXEC, MoverKind, Roster};

pub fn run() -> anyhow::Result<Status> {
    let mut out = Out::open();
    out.styled(&[(STRONG, "Movers"), (PLAIN, ": give one as -m NAME[:OPTION=VALUE,...]")])?;
    for mover in Roster::built_in() {
        describe(&mut out, mover.kind())?;
    }
    describe(&mut out, &EXEC)?;
    out.line("")?;
    out.styled(&[(STRONG, "Built-in levels"), (PLAIN, ": give a number or a name as the MAP")])?;
    for built_in in level::lesson() {
        let level = level::parse(built_in.text)?;
        let (number, name) = (built_in.number, built_in.short_name());
        out.line(format_args!("  {number:>2}  {name:<19} {}", level.movers().join(" | ")))?;
    }
    out.flush()?;
    Ok(Status::Done)
}

fn describe(out: &mut Out, kind: &MoverKind) -> Result<(), OutError> {
    out.styled(&[(STRONG, &format!("  {:<12} ", kind.name)), (PLAIN, kind.summary)])?;
    for option in kind.options {
        let (name, default) = (option.name, option.default_value());
        out.line(format_args!("{:17}{name}={default} ({})", "", option.values))?;
        out.styled(&[(FAINT, &format!("{:19}{}", "", option.help))])?;
    }
    Ok(())
}
