fn main() -> std::process::ExitCode {
    trollpath::internals::cli::main()
}
