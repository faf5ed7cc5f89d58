//! What can't be done is refused by name, and no file is touched.

use std::fs;

use crate::desk::{CORRIDOR, Desk};

#[test]
fn each_mistake_is_named_and_nothing_is_written() {
    let desk = Desk::with(CORRIDOR);
    fs::create_dir(desk.path("two")).unwrap();
    let kept = ["two/a.txt", "two/b.txt", "old.png"];
    for name in kept {
        fs::write(desk.path(name), CORRIDOR).unwrap();
    }
    let mistakes = [
        ("map.txt -o a.jpg", "must end in one of .gif, .png, .svg, .txt"),
        ("map.txt -o gif", "must end in one of"),
        ("map.txt -o nowhere/a.gif", "there is no folder nowhere"),
        ("map.txt -o two", "two is a folder"),
        ("map.txt -o two/../map.txt", "is the map itself"),
        ("two --level 1 -o two/b.txt", "one of the folder's maps"),
        ("two -o old.png", "several levels; pick one with --level"),
        ("-o old.png", "name the level"),
        ("map.txt map.txt -o old.png", "takes one MAP"),
        ("absent.txt -o old.png", "no such file"),
        ("map.txt -o old.png -m all", "at most 4 movers"),
        ("map.txt -o old.png --size 10x5", "from 40x14 to 400x150"),
        ("map.txt -o old.png --size 99999x30", "from 40x14 to 400x150"),
        ("map.txt -o old.png --size 400x150 --scale 6", "the limit is 8192 a side"),
        ("map.txt -o old.png --scale NaN", "from 1 to 6"),
        ("map.txt -o a.gif --speed 0", "from 0.1 to 50"),
        ("map.txt -o a.gif --frames 1", "2..=2000"),
    ];
    for (args, complaint) in mistakes {
        let said = desk.attempt(args);
        assert!(said.status == 2 && said.err.contains(complaint), "{args}: {}", said.err);
    }
    assert!(kept.iter().chain(&["map.txt"]).all(|name| desk.text(name) == CORRIDOR));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);

    desk.export("two --level 2 -o old.png --no-panel --scale 1");
    assert!(desk.bytes("old.png").starts_with(b"\x89PNG"));
}

#[cfg(unix)]
#[test]
fn a_link_to_the_map_is_the_map() {
    let desk = Desk::with(CORRIDOR);
    std::os::unix::fs::symlink("map.txt", desk.path("link.txt")).unwrap();
    assert!(desk.attempt("map.txt -o link.txt").err.contains("is the map itself"));
    fs::hard_link(desk.path("map.txt"), desk.path("hard.txt")).unwrap();
    assert!(desk.attempt("map.txt -o hard.txt").err.contains("is the map itself"));
    fs::create_dir(desk.path("maps")).unwrap();
    fs::hard_link(desk.path("map.txt"), desk.path("maps/a.txt")).unwrap();
    assert!(desk.attempt("maps -o hard.txt").err.contains("one of the folder's maps"));
    assert_eq!(desk.text("map.txt"), CORRIDOR);
}
