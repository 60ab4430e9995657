//! Wrong input gets one message with the cause and the remedy, and the right exit status.

use crate::support::Project;

#[test]
fn nothing_to_build_is_wrong_usage() {
    Project::new().run(&["build"]).exits(2).says("timra init");
}

#[test]
fn a_missing_folder_is_named() {
    let run = Project::new().run(&["build", "pubilc"]);
    run.exits(2).says("there is no folder pubilc");
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let run = Project::new().run(&["build", "a\u{1b}[2J\u{9b}\u{202e}b"]);
    run.says("there is no folder a[2Jb;");
}

#[test]
fn completions_know_the_commands() {
    let run = Project::new().run(&["completions", "bash"]);
    run.ok().prints("--single-file");
}
