//! What `check` says of maps that other people made, from the folder that `TROLLPATH_DATA` names.

use crate::check::LevelLine;
use crate::trollpath;

#[test]
#[ignore = "needs TROLLPATH_DATA"]
fn finished_levels_draw_no_noise() {
    let data =
        std::env::var_os("TROLLPATH_DATA").expect("TROLLPATH_DATA must name the folder of maps");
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
