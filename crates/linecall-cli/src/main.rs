//! The `linecall` command.

fn main() -> std::process::ExitCode {
    linecall_cli::run(std::env::args_os()).into()
}
