//! The `tycoon` program.

fn main() -> std::process::ExitCode {
    property_tycoon::cli::run()
}
