fn main() -> std::process::ExitCode {
    ochimono::main()
}
