use crate::running::*;

const THREE_SEATS: &str =
    r#"{"hand_size": 2, "hands": [[12, 25], [13, 66], [23, 44]], "moves": []}"#;

#[test]
fn the_highest_code_wins() {
    for (arguments, input, code) in [
        ("connect judge -x 2", "11\n\n\n22\n\n\n12\n", 0),
        ("connect judge -x 2", "11\n22\n", 0),
        ("connect judge", "1+\n+2\n", 2),
        ("connect judge --no-gravity", "1+\n+2\n", 0),
        ("connect audit", "4455667\n44\n", 0),
        ("connect audit", "4455667\n12121212\n", 1),
        ("connect audit", "12121212\n44?5\n4455667\n", 2),
        ("connect reconstruct", "2+\n1+\n", 0),
        ("connect reconstruct", "1+\n2+\n", 1),
        ("connect reconstruct --first either", "1+\n2+\n", 0),
        ("connect reconstruct --budget 1", "2+\n1+\n", 2),
        ("dominoes judge", "12 23\n", 0),
        ("dominoes judge", "12 34\n12 23\n", 1),
        ("dominoes judge --set 6", "12 34\n77\n", 2),
        ("dominoes audit", THREE_SEATS, 0),
        ("dominoes audit --rules partnership", THREE_SEATS, 1),
        ("dominoes reconstruct", "12 34 23\n", 0),
        ("dominoes reconstruct --ring", "12 34 23\n", 1),
        ("dominoes reconstruct --longest", "12 34\n", 0),
        ("dominoes reconstruct --longest --budget 0", "01 12 02 34 45 35 33\n", 2),
        ("dominoes judge", "", 2),
        ("dominoes judge", "# only a comment\n", 2),
    ] {
        for form in ["text", "jsonl", "csv", "summary"] {
            let done = run(&format!("{arguments} --to {form}"), input);
            assert_eq!(done.code, code, "{arguments} --to {form} on {input:?}: {done:?}");
        }
    }
}

#[test]
fn a_wrong_call_names_its_flag() {
    for (arguments, named) in [
        ("connect audit --to code", "--to code"),
        ("connect judge --first either", "--first"),
        ("connect judge -x 0", "-x"),
        ("connect judge --rows 4000000000", "--rows"),
        ("connect judge --symbols a,a,b", "--symbols"),
        ("connect judge --threads 0", "--threads"),
        ("connect judge --from tiles", "--from"),
        ("connect judge --board 12 file.txt", "--board"),
        ("connect audit --base 2", "--base"),
        ("connect audit --to svg", "--to svg"),
        ("dominoes judge --set 19", "--set"),
        ("dominoes audit --rules chess", "--rules"),
    ] {
        let done = run(arguments, "4455667\n4455667\n");
        assert_eq!((done.code, &*done.out), (2, ""), "{arguments}");
        assert!(done.err.contains(named), "{arguments}: {}", done.err);
    }
}

#[test]
fn each_help_shows_examples() {
    for game in ["connect", "dominoes"] {
        for verb in ["judge", "audit", "reconstruct"] {
            let done = run(&format!("{game} {verb} --help"), "");
            assert_eq!(done.code, 0);
            assert!(done.out.contains(&format!("Examples:\n  linecall {game} {verb} ")));
        }
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let done = run(&format!("completions {shell}"), "");
        assert!(done.code == 0 && done.out.contains("bottom-first"), "{shell}");
    }
}
