//! The `sparselife` command. All of it is in the library's `cli` module.

use sparselife::unstable;

#[global_allocator]
static ALLOCATOR: unstable::Metered = unstable::Metered;

fn main() -> std::process::ExitCode {
    unstable::main()
}
