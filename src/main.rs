//! The `tiltlab` command.

fn main() -> std::process::ExitCode {
    tiltlab::cli::main()
}
