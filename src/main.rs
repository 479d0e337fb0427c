fn main() -> std::process::ExitCode {
    gridhall::cli::run()
}
