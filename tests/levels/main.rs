//! Reading, writing and saving levels.

use trollpath::level;

#[test]
fn the_lesson_reads_cleanly_and_survives_being_written() {
    for built_in in level::lesson() {
        let read = level::parse(built_in.text).unwrap();
        assert_eq!(read.warnings, [], "{}", built_in.name);
        assert_eq!(level::parse(&level::write(&read)).unwrap(), read);
    }
    let error = level::parse("moves: 5\nT.P").unwrap_err();
    println!("{}", trollpath::cli::diagnostic::Diagnostic::error("a.txt", &error).render(false));
}
