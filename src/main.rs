// No console window on Windows; subcommands attach to the terminal that started them.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    ochimono::run(std::env::args_os())
}
