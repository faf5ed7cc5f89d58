//! What `run` and `check` say of a guessed legend, and of a project's file.

use trollpath::internals::platform::Platform;

use crate::trollpath;

#[test]
fn a_guess_is_given_as_the_flag_that_states_it() {
    let (files, legend) =
        ([("a.txt", "S010/000E"), ("b.txt", "T.P")], "1=wall 0=floor S=troll E=player");
    for command in ["run", "check", "check --short"] {
        let said = trollpath(&format!("{command} ."), &files).err;
        assert!(
            said.contains(&format!(
                "a.txt: the legend is a guess: {}",
                Platform::HERE.flag("legend", legend)
            )),
            "{said}"
        );
        assert_eq!(said.matches("guess").count(), 1, "{said}");
    }
    let lines = trollpath("check --json .", &files).out;
    assert!(
        lines.contains(&format!(r#""legend":"{legend}""#)) && lines.contains(r#""legend":null"#)
    );
}

#[test]
fn a_setting_from_the_project_is_named_and_its_faults_are_placed_there() {
    let files = [(".trollpath", "moves: 4/movs: 8"), ("a.txt", "T.P")];
    assert!(trollpath("run a.txt", &files).err.contains("a.txt: .trollpath sets `moves`"));
    assert!(trollpath("check a.txt", &files).out.contains("--> .trollpath:2:1"));
    assert!(trollpath("check --short a.txt", &files).out.starts_with(".trollpath:2:1: warning"));
    assert!(
        trollpath("check --github a.txt", &files)
            .out
            .starts_with("::warning file=.trollpath,line=2,")
    );
}
