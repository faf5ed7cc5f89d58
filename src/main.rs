fn main() -> std::process::ExitCode {
    trollpath::cli::main()
}
