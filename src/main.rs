mod allocator;

fn main() -> std::process::ExitCode {
    allocator::configure();
    solvery::run_command_line()
}
