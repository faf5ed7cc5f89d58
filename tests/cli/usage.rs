//! Help, `list`, `completions`, `man`, colour, and telling a command from a map.

use trollpath::internals::level;
use trollpath::internals::movers::Roster;
use trollpath::internals::platform::COMMANDS;

use crate::common::binary;
use crate::{trollpath, trollpath_in};

#[test]
fn help() {
    for command in ["run", "list", "completions"] {
        let ran = trollpath(&format!("{command} --help"), "");
        assert_eq!(ran.status, 0);
        insta::assert_snapshot!(format!("{command}_help"), ran.stdout.replace(".exe", ""));
    }
}

#[test]
fn list_names_every_mover_option_and_level_within_80_columns() {
    let list = trollpath("list", "").stdout;
    for kind in Roster::built_in().map(|mover| mover.kind()) {
        assert!(list.contains(&format!("\n  {} ", kind.name)));
        assert!(kind.options.iter().all(|option| list.contains(option.help)));
    }
    assert!(level::all_built_in().all(|level| list.contains(level.short_name())));
    assert_eq!(list.lines().find(|line| line.chars().count() > 80), None);
}

#[test]
fn every_shell_is_offered_the_commands_and_most_the_movers() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = trollpath(&format!("completions {shell}"), "").stdout;
        assert!(script.contains("head-start") && script.contains("completions"), "{shell}");
        assert!(script.contains("trace-sight") || ["elvish", "powershell"].contains(&shell));
    }
}

#[test]
fn the_man_page_has_every_command_and_every_flag() {
    let page = trollpath("man", "").stdout.replace(r"\-", "-");
    assert_eq!(page.matches("\n.TH ").count(), 1);
    for command in COMMANDS.into_iter().filter(|&command| command != "help") {
        assert!(page.contains(&format!(".SH \"TROLLPATH {}\"", command.to_uppercase())));
        let help = trollpath(&format!("{command} --help"), "").stdout;
        let flags = help.lines().filter_map(|line| line.strip_prefix("      --"));
        for flag in flags.filter_map(|line| line.split([' ', '[']).next()) {
            assert!(page.contains(&format!(r"\fB--{flag}\fR")), "{command} --{flag}");
        }
    }
}

#[test]
fn colour_can_be_forced_into_a_pipe_and_never_reaches_json() {
    let has_colour = |args: &[&str]| {
        let mut command = binary();
        command.args(args).env("CLICOLOR_FORCE", "1");
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour(&["run", "2"]));
    assert!(!has_colour(&["run", "2", "--json"]));
}

#[test]
fn a_command_wins_over_a_file_and_a_file_over_a_built_in_level() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["list", "4"] {
        std::fs::write(folder.path().join(name), "title: Mine\n\nT.P\n").unwrap();
    }
    assert!(trollpath_in(folder.path(), "list", "").stdout.starts_with("Movers"));
    assert!(trollpath_in(folder.path(), "run 4", "").stdout.starts_with("4: Mine"));
}

#[test]
fn a_mistyped_or_misplaced_command_is_pointed_out() {
    for (line, advice) in
        [("rnu 4", "did you mean `trollpath run`?"), ("-m bfs run 4", "comes before")]
    {
        let ran = trollpath(line, "");
        assert!(ran.status == 2 && ran.stderr.contains(advice), "{}", ran.stderr);
    }
}
