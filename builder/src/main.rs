//! The `timra` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    timra::serve_if_asked();
    timra::cli::run()
}
