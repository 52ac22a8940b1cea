//! The flags that say where the output goes, and in which form.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use linecall_records::{Form, Task, listed, printable};

use crate::destination::Destination;
use crate::forms::{FORMS, FormRow};

pub(super) fn args(task: Task) -> [Arg; 3] {
    let name = |row: &FormRow| PossibleValue::new(row.name).hide(!task.forms().contains(&row.form));
    let usual = names_of(task)[0];
    let to = Arg::new("to")
        .long("to")
        .value_name("FORM")
        .value_parser(PossibleValuesParser::new(FORMS.iter().map(name)))
        .help(format!(
            "The form of the output [default: that of --output's extension, or else {usual}]"
        ));
    if task == Task::ConnectPlay {
        return [
            to.help("Write the games to standard output, unless --output is given"),
            output_arg(
                "Add each game to this file as it ends; the same command goes on from there",
            ),
            force_arg("Let --output replace a file that is read-only, or that is of another run"),
        ];
    }
    [
        to,
        output_arg("Write to this file, which appears only when it is whole"),
        force_arg(
            "Let --output replace a file that is read-only, or that this command did not write",
        ),
    ]
}

pub(super) fn output_arg(help: &'static str) -> Arg {
    let arg = Arg::new("output").short('o').long("output").value_name("PATH");
    arg.value_parser(value_parser!(PathBuf)).help(help)
}

pub(super) fn force_arg(help: &'static str) -> Arg {
    Arg::new("force").long("force").action(ArgAction::SetTrue).help(help)
}

/// `None` is standard output.
pub(super) fn destination(matches: &ArgMatches) -> Option<Destination> {
    let path = matches.get_one::<PathBuf>("output").filter(|path| path.as_os_str() != "-")?;
    Some(Destination { path: path.clone(), is_forced: matches.get_flag("force") })
}

fn names_of(task: Task) -> Vec<&'static str> {
    FORMS.iter().filter(|row| task.forms().contains(&row.form)).map(|row| row.name).collect()
}

pub(super) fn form(task: Task, matches: &ArgMatches) -> Result<Form, String> {
    let output = matches.get_one::<PathBuf>("output");
    let extension = output.and_then(|path| path.extension());
    let extension = extension.map(|extension| extension.to_string_lossy().to_lowercase());
    let name = match (extension.as_deref(), matches.get_one::<String>("to")) {
        (Some(compressed @ ("gz" | "zst" | "zstd" | "bz2" | "xz" | "zip")), _) => {
            let other =
                if task.forms().contains(&Form::Parquet) { "use .parquet, or " } else { "" };
            return Err(format!(
                "--output does not compress, so it writes no .{compressed} file; {other}pipe the output on"
            ));
        }
        (_, Some(name)) => name,
        (None | Some("txt" | "log"), None) => return Ok(task.forms()[0]),
        (Some(extension), None) => extension,
    };
    let Some(row) = FORMS.iter().find(|row| row.name == name || row.extensions.contains(&name))
    else {
        let own = FORMS.iter().filter(|row| task.forms().contains(&row.form));
        let is_extension =
            |row: &&FormRow| !matches!(row.form, Form::Text | Form::Summary | Form::Code);
        let extensions: Vec<_> =
            own.filter(is_extension).map(|row| format!(".{}", row.name)).collect();
        return Err(format!(
            "linecall writes no .{} file; end --output in {}, or give the form with --to",
            printable(name),
            listed(&extensions, "or")
        ));
    };
    match row.form {
        form if !task.forms().contains(&form) => Err(not_for(task, row)),
        Form::Parquet | Form::Npz if output.is_none() && std::io::stdout().is_terminal() => {
            Err(format!("--to {} needs --output, or a pipe", row.name))
        }
        form => Ok(form),
    }
}

fn not_for(task: Task, row: &FormRow) -> String {
    let verb = |task: &Task| task.name().rsplit(' ').next().unwrap_or_default();
    if task.writes_records() {
        return format!("{} writes {}", verb(&task), listed(&names_of(task), "or"));
    }
    let others = Task::ALL
        .iter()
        .filter(|other| other.game() == task.game() && other.forms().contains(&row.form));
    format!(
        "--to {} is only for {}",
        row.name,
        listed(&others.map(verb).collect::<Vec<_>>(), "and")
    )
}

pub(super) fn is_an_input(output: &Path) -> String {
    let name = output.to_string_lossy();
    format!("--output {} is one of the inputs; write it elsewhere", printable(&name))
}
