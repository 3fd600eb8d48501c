//! The `polhode` command.

fn main() -> std::process::ExitCode {
    polhode::command_line(&polhode::Catalogue::standard(), std::env::args_os())
}
