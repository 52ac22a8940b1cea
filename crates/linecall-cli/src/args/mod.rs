//! The command line, and the job that it describes.

mod common;
mod connect;
mod dominoes;
mod solver;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::job::Request;

const EXAMPLES: &str = r#"Examples:
  linecall connect judge -x 3 --board "+++/+1+/212"
  linecall connect audit episodes/ --to summary
  linecall connect solve --moves 4453
  linecall dominoes judge --tiles "01 02 31 12"

Exit codes:
  0  every record was read, and none breaks a rule
  1  every record was read, and one has a fault
  2  something could not be read or decided, or the call was wrong"#;

/// A referee for Connect X and dominoes: every verdict with its evidence.
#[derive(Parser)]
#[command(name = "linecall", bin_name = "linecall", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Rule on Connect X boards and games
    #[command(subcommand)]
    Connect(connect::Verb),
    /// Rule on domino tiles and hands
    #[command(subcommand)]
    Dominoes(dominoes::Verb),
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(linecall completions bash)")]
    Completions { shell: Shell },
}

impl Cli {
    pub(crate) fn into_request(self) -> Result<Request, clap::Error> {
        let request = match self.command {
            Command::Completions { shell } => Ok(Request::Completions(shell)),
            Command::Connect(verb) => verb.into_request(),
            Command::Dominoes(verb) => verb.into_job().map(|job| Request::Rule(Box::new(job))),
        };
        request.map_err(|error| error.format(&mut Cli::command()))
    }
}
