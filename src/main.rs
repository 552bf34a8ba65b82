//! The `tycoon` program.

/// The MinGW build is the one that runs under Wine, whose heap, in version 8, searches all its free
/// blocks for each allocation of the model checker. That would make `verify` ten times slower.
#[cfg(all(windows, target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    property_tycoon::cli::run()
}
