//! The command of a verb: its inputs, its output and its settings.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use linecall_records::{Form, Game, InPlace, Input, Options, Task};

use super::{output, players, settings, solver};
use crate::destination::{is_input_a_file, is_standard_input, is_standard_output};
use crate::job::Job;
use crate::messages;

/// The flags that give one record in place.
fn in_place_flags(game: Game) -> &'static [(&'static str, InPlace, &'static str)] {
    match game {
        Game::Connect => &[
            ("board", InPlace::Board, "A board, given in place"),
            ("moves", InPlace::Moves, "A game, given in place"),
        ],
        Game::Dominoes => &[("tiles", InPlace::Tiles, "A record, given in place")],
    }
}

/// Whether its picture shows a game of Connect X, whose pieces can be numbered.
fn draws_moves(task: Task) -> bool {
    task.is_audit() && task.game() == Game::Connect
}

fn has_book(task: Task) -> bool {
    task.solves() && task.game() == Game::Connect
}

pub(super) fn command(task: Task) -> Option<Command> {
    let ((about, examples), (_, verb)) = (task.help()?, task.name().split_once(' ')?);
    let examples: String =
        examples.iter().map(|example| format!("\n  linecall {} {example}", task.name())).collect();
    let in_place = in_place_flags(task.game()).iter().map(|&(name, _, help)| {
        let arg = Arg::new(name).long(name).value_name(name.to_uppercase()).help(help);
        arg.allow_hyphen_values(true).group("in place").conflicts_with("paths")
    });
    let paths = Arg::new("paths")
        .value_name("PATH")
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf))
        .help("Files and folders; none, or -, is standard input");
    let numbers = Arg::new("numbers")
        .long("numbers")
        .action(ArgAction::SetTrue)
        .help("With --to svg, put the number of its move on each piece");
    let explain = Arg::new("explain")
        .long("explain")
        .action(ArgAction::SetTrue)
        .help("Rule on nothing: say how each source would be read, and which flags state that");
    let players = players::arg(task);
    let about_players = if players.is_some() { players::ABOUT } else { "" };
    let command = Command::new(verb)
        .about(about)
        .after_help(format!("{about_players}Examples:{examples}"))
        .args(players)
        .args(task.reads_records().then_some(paths))
        .args(in_place.filter(|_| task.reads_records()))
        .args(output::args(task))
        .args(task.reads_records().then_some(explain))
        // The flags that `--explain` gives may be added to those that it was run with.
        .args_override_self(true)
        .args(draws_moves(task).then_some(numbers))
        .args(task.settings().map(|setting| settings::arg(setting, task.game())));
    Some(if has_book(task) { command.args(solver::args()) } else { command })
}

/// An error is a sentence for the user.
pub(super) fn job(task: Task, matches: &ArgMatches) -> Result<Job, String> {
    let mut options = Options::new(task);
    settings::apply(task.settings(), matches, &mut options)?;
    let (form, output) = (output::form(task, matches)?, output::destination(matches));
    options.standings = matches!(form, Form::Html | Form::Summary);
    options.tournament = form == Form::Html || options.standings && task.has_standings();
    options.solve.draws_play = form == Form::Svg;

    if has_book(task) {
        options.solve.solver = Some(solver::with_book(matches, &options, output.as_ref())?.into());
    }
    let is_numbered = draws_moves(task) && matches.get_flag("numbers");
    let (inputs, paths, is_in_place, is_to_explain) = Default::default();
    let players = players::entries(matches, &options, output.as_ref())?;
    let is_for_a_pipe = match &output {
        Some(output) => is_standard_output(&output.path),
        None => matches.contains_id("to") || matches.contains_id("output"),
    };
    let job = Job {
        inputs,
        players,
        options,
        form,
        output,
        paths,
        is_in_place,
        is_for_a_pipe,
        is_numbered,
        is_to_explain,
    };
    if task.reads_records() { with_inputs(job, matches) } else { Ok(job) }
}

fn with_inputs(job: Job, matches: &ArgMatches) -> Result<Job, String> {
    let (options, output, task) = (&job.options, &job.output, job.options.task);
    let paths: Vec<PathBuf> = matches.get_many("paths").into_iter().flatten().cloned().collect();
    let in_place = in_place_flags(task.game())
        .iter()
        .find_map(|&(name, kind, _)| Some(Input::in_place(kind, matches.get_one::<String>(name)?)));
    let (is_in_place, is_dash) = (in_place.is_some(), |path: &PathBuf| path.as_os_str() == "-");
    let is_to_explain = matches.get_flag("explain");
    let is_by_line = options.answers_by_line() && !is_to_explain && !is_input_a_file();
    let standard_input =
        || if is_by_line { Input::by_line("-", stdin()) } else { Input::reader("-", stdin()) };
    let is_given = |flag| matches.try_contains_id(flag).unwrap_or(false);
    if is_given("count") && (is_in_place || is_to_explain || !paths.is_empty()) {
        return Err("--count makes its own positions, so it takes no input".into());
    } else if is_given("plies") && !is_given("count") {
        return Err("--plies needs --count".into());
    } else if is_given("count") {
        return Ok(job);
    }
    let inputs = match in_place {
        Some(input) => vec![input],
        None if paths.is_empty() => {
            if stdin().is_terminal() {
                messages::note("-", "reading records from the keyboard; end them with Ctrl-D");
            }
            vec![standard_input()]
        }
        None => paths
            .iter()
            .map(|path| if is_dash(path) { standard_input() } else { Input::path(path) })
            .collect(),
    };
    let reads_stdin = !is_in_place && (paths.is_empty() || paths.iter().any(is_dash));
    if let Some(path) = output.as_ref().map(|output| &output.path)
        && (inputs.iter().any(|input| input.reads(path)) || reads_stdin && is_standard_input(path))
    {
        return Err(output::is_an_input(path));
    }
    Ok(Job { inputs, paths, is_in_place, is_to_explain, ..job })
}
