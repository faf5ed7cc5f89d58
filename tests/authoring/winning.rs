//! Whether `check` can tell that a level can be won.

use trollpath::internals::analysis::{Solved, solver_findings};
use trollpath::internals::jobs::finish;
use trollpath::internals::level::Code;
use trollpath::internals::movers::Roster;
use trollpath::internals::search::Atlas;
use trollpath::internals::solve::Proof;

use crate::{findings_of, level, trollpath};

/// A troll stands in the only corridor to the exit.
const BLOCKED: &str = "legend: >=exit//P...T.>";
/// The player can back away for a while, and is caught on tick 6 at the latest.
const DEAD_END: &str = "mover: astar//..P...T";
/// `chase` is stuck behind the wall, and `astar` goes round it and meets the player.
const BEHIND_A_WALL: &str = "legend: >=exit/moves: 4//P.......>/#######.#/###T....#";

/// Each tick that the troll sleeps is a state of its own.
const LONG_SLEEP: &str = "head-start: 100000000";

fn codes(text: &str) -> Vec<Code> {
    findings_of(&level(text)).iter().map(|finding| finding.code).collect()
}

#[test]
fn a_level_that_the_trolls_always_win_is_an_error_that_only_an_expect_line_excuses() {
    let printed = trollpath("check --short a.txt", &[("a.txt", BLOCKED)]);
    let error = "a.txt:3:1: error: the level can't be won: whatever the player does, the trolls stop it [unwinnable]\n";
    assert_eq!((printed.status, printed.out.as_str()), (1, error));
    assert_eq!(trollpath("check a.txt --allow unwinnable", &[("a.txt", BLOCKED)]).status, 2);
    assert_eq!(codes(&format!("expect: player no-escape/{BLOCKED}")), []);
    assert_eq!(codes(&format!("expect: player no-escape unseen/{BLOCKED}")), [Code::Unwinnable]);
    assert_eq!(codes("legend: >=exit//>.P...T"), []);
}

#[test]
fn what_another_finding_says_is_not_said_again() {
    assert_eq!(codes(&format!("expect: player escapes/{BLOCKED}")), [Code::Expectation]);
    assert_eq!(codes("legend: >=exit/allow: sealed-region//T...P#>"), [Code::UnreachableExit]);
}

#[test]
fn to_survive_the_player_must_be_free_at_the_end_of_that_tick() {
    assert_eq!(codes(DEAD_END), []);
    assert_eq!(codes(&format!("survive: 5/{DEAD_END}")), []);
    let found = findings_of(&level(&format!("survive: 6/{DEAD_END}")));
    let [finding] = &found[..] else { panic!("{found:?}") };
    assert_eq!(finding.code, Code::Unwinnable);
    assert!(finding.message.ends_with("it is caught by tick 6"), "{}", finding.message);
    assert!(finding.help.ends_with("`expect: player doomed`"), "{}", finding.help);
    assert_eq!(codes(&format!("survive: 6/expect: player doomed/{DEAD_END}")), []);
}

#[test]
fn a_loss_to_only_some_movers_is_a_warning_that_names_them() {
    let text = format!("mover: chase/mover: astar/{BEHIND_A_WALL}");
    let found = findings_of(&level(&text));
    let [finding] = &found[..] else { panic!("{found:?}") };
    assert_eq!(finding.code, Code::UnbeatableMover);
    assert!(finding.message.starts_with("against `astar`, the level can't be won"));
    assert_eq!(codes(&format!("allow: unbeatable-mover/{text}")), []);
    assert_eq!(codes(&format!("mover: chase/mover: astar/{BLOCKED}")), [Code::Unwinnable; 2]);
}

#[test]
fn a_level_that_is_not_settled_in_a_moment_is_never_called_ok() {
    let text = format!("{LONG_SLEEP}/{BLOCKED}");
    let printed = trollpath("check a.txt", &[("a.txt", &text)]);
    assert_eq!(printed.status, 0);
    for said in ["warning[undecided]: it is not known whether", "checked 1 level: 1 warning"] {
        assert!(printed.out.contains(said), "{}", printed.out);
    }
    let annotated = trollpath("check a.txt --github --strict", &[("a.txt", &text)]);
    assert!(annotated.status == 1 && annotated.out.contains("title=undecided::"));
    assert_eq!(codes(&format!("allow: undecided/{text}")), []);
}

#[test]
fn one_play_that_wins_is_enough_where_the_states_are_too_many() {
    assert_eq!(codes(&format!("survive: 50/{LONG_SLEEP}/{DEAD_END}")), []);
}

#[test]
fn an_answer_that_is_known_is_not_searched_for_again() {
    let (level, roster) = (level("legend: >=exit/mover: chase//>.P...T"), Roster::default());
    // The answer is false, which shows that it was taken on trust.
    let solved = Solved { mover: roster.parse("chase").unwrap(), proof: Proof::NoEscape };
    let found =
        finish(solver_findings(&level, &finish(Atlas::new(&level)), &roster, Some(&solved)));
    assert_eq!(found.iter().map(|it| it.code).collect::<Vec<_>>(), [Code::Unwinnable]);
}
