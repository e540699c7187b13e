/// Requests and results are many small allocations, made on one thread and freed on another.
#[cfg(feature = "service")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    solvery::run_command_line()
}
