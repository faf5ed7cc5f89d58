//! What `run` and `check` say of an assumed legend, of a file that they must ask about, and of a
//! project's file.

use serde::Deserialize;
use trollpath::internals::platform::Platform;

use crate::trollpath;

#[test]
fn an_assumed_legend_is_given_as_the_flag_that_states_it() {
    let (files, legend) =
        ([("a.txt", "S010/000E"), ("b.txt", "T.P")], "1=wall 0=floor S=troll E=player");
    for command in ["run", "check", "check --short"] {
        let said = trollpath(&format!("{command} ."), &files).err;
        assert!(
            said.contains(&format!(
                "a.txt: the legend is assumed to be {}",
                Platform::HERE.flag("legend", legend)
            )),
            "{said}"
        );
        assert_eq!(said.matches("assumed").count(), 1, "{said}");
    }
    let lines = trollpath("check --json .", &files).out;
    assert!(
        lines.contains(&format!(r#""legend":"{legend}""#)) && lines.contains(r#""legend":null"#)
    );
}

#[test]
fn a_setting_from_the_project_is_named_and_its_faults_are_placed_there() {
    let files = [(".trollpath", "moves: 4/music: on"), ("a.txt", "T.P")];
    assert!(trollpath("run a.txt", &files).err.contains("a.txt: .trollpath sets `moves`"));
    assert!(trollpath("check a.txt", &files).out.contains("--> .trollpath:2:1"));
    assert!(trollpath("check --short a.txt", &files).out.starts_with(".trollpath:2:1: warning"));
    assert!(
        trollpath("check --github a.txt", &files)
            .out
            .starts_with("::warning file=.trollpath,line=2,")
    );
}

const COSTS: [(&str, &str); 1] = [("a.csv", "1,1,1,1,1/1,5,10,5,1/1,1,10,1,1")];

#[test]
fn a_question_exits_with_2_and_prints_each_choice_as_flags() {
    for command in ["run", "solve", "heat", "check", "check --short", "check --github"] {
        let printed = trollpath(&format!("{command} a.csv"), &COSTS);
        let said = printed.out + &printed.err;
        assert_eq!(printed.status, 2, "{command}: {said}");
        assert!(said.contains("`5` and `10` have no known meaning"), "{command}: {said}");
        assert!(said.contains("--format costs"), "{command}: {said}");
    }
}

#[test]
fn each_choice_in_json_runs_when_it_is_added_to_the_command() {
    #[derive(Deserialize)]
    struct Row {
        choices: Option<Vec<Vec<String>>>,
        cost: Option<f64>,
    }
    let command = "run a.csv --json -m astar --moves 4 --from 0,1 --to 4,1";
    let choices = trollpath(command, &COSTS).json::<Row>().remove(0).choices.unwrap();
    assert!(choices.len() <= 6 && choices[0] == ["--format", "costs"], "{choices:?}");
    for (nth, choice) in choices.iter().enumerate() {
        let flags = shlex::try_join(choice.iter().map(String::as_str)).unwrap();
        let printed = trollpath(&format!("{command} {flags}"), &COSTS);
        assert_eq!(printed.status, 0, "{flags}: {}", printed.err);
        assert!(nth > 0 || printed.json::<Row>()[0].cost == Some(6.0));
    }
}
