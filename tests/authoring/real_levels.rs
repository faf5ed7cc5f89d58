//! What `check` says of maps that other people made, from the folder that `TROLLPATH_DATA` names.

use std::io::Write;

use crate::check::LevelLine;
use crate::trollpath;

#[test]
fn finished_levels_draw_no_noise() {
    let Ok(data) = std::env::var("TROLLPATH_DATA") else {
        // Not `eprintln!`, which the test harness would hide.
        writeln!(std::io::stderr(), "skipped: TROLLPATH_DATA is not set").unwrap();
        return;
    };
    let data = std::path::absolute(data).unwrap();
    let check = |path: &str| -> Vec<LevelLine> {
        let path = data.join(path);
        let path = shlex::try_quote(path.to_str().unwrap()).unwrap();
        trollpath(&format!("check --json --allow missing-marker {path}"), &[]).json()
    };
    for level in ["cs50", "pacman", "sokoban"].into_iter().flat_map(check) {
        assert!(level.findings.is_empty(), "{}, level {:?}", level.file, level.level);
    }
    let city = check("movingai/Boston_0_256.map").remove(0).findings;
    let codes: Vec<_> = city.iter().map(|finding| finding.code.as_str()).collect();
    assert_eq!(codes, ["sealed-region", "diagonal-gap"]);
}
