//! What needs a terminal, though not the screen: colour, and completion in a real zsh.

use std::fs;

use crate::common::{BINARY, binary};
use crate::pty::{Pty, command};

#[test]
fn a_dumb_terminal_gets_a_message_and_no_escape_codes() {
    let mut dumb = command(BINARY, &[]);
    dumb.env("TERM", "dumb");
    let mut pty = Pty::spawn(dumb);
    pty.until("TERM=dumb").until("without a screen");
    assert_eq!(pty.exit().exit_code(), 2);
    assert!(!pty.bytes().contains(&0x1b));
}

#[test]
fn a_terminal_gets_colour_unless_a_variable_refuses_it() {
    for (name, value, has_colour) in
        [("CLICOLOR", "1", true), ("CLICOLOR", "0", false), ("NO_COLOR", "1", false)]
    {
        let mut run = command(BINARY, &["run", "one-wall"]);
        run.env(name, value);
        let mut pty = Pty::spawn(run);
        pty.until("runs passed");
        assert_eq!(pty.bytes().contains(&0x1b), has_colour, "{name}={value}");
    }
}

#[test]
fn a_dumb_terminal_gets_colour_only_in_a_build_log() {
    for is_ci in [false, true] {
        let mut run = command(BINARY, &["run", "one-wall"]);
        run.env("TERM", "dumb");
        if is_ci {
            run.env("CI", "true");
        }
        let mut pty = Pty::spawn(run);
        pty.until("runs passed");
        assert_eq!(pty.bytes().contains(&0x1b), is_ci);
    }
}

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_commands_flags_values_and_files() {
    let folder = tempfile::tempdir().unwrap();
    let script = binary().args(["completions", "zsh"]).output().unwrap().stdout;
    fs::write(folder.path().join("_trollpath"), script).unwrap();
    fs::write(folder.path().join("dungeon.txt"), "T.P").unwrap();
    // Installed, and then only read into the shell that is running.
    for set_up in ["fpath=($PWD $fpath); compinit -u -D", "compinit -u -D; source ./_trollpath"] {
        let mut zsh = command("zsh", &["-f"]);
        zsh.cwd(folder.path());
        let mut pty = Pty::spawn(zsh);
        pty.send(&format!("bindkey -e; autoload compinit; {set_up}; PS1=$'rea\\x64y> '\n"))
            .until("ready>");
        for (typed, completed) in [
            ("-m dij", "-m dijkstra"),
            ("sol", "solve"),
            ("dun", "dungeon.txt"),
            ("--head-s", "--head-start="),
            ("dungeon.txt --theme con", "dungeon.txt --theme contrast"),
            ("run --js", "run --json"),
            ("run -m dij", "run -m dijkstra"),
            ("run dun", "run dungeon.txt"),
            ("run dungeon.txt -m bidi", "run dungeon.txt -m bidirectional"),
            ("check dungeon.txt 4 --stri", "check dungeon.txt 4 --strict"),
            ("new fore", "new forest"),
        ] {
            pty.send(&format!("\x15trollpath {typed}\t")).until(&format!("trollpath {completed}"));
            assert!(!pty.screen().contents().contains("not found"), "{typed}");
        }
    }
}
