fn main() -> std::process::ExitCode {
    solvery::run_command_line()
}
