//! The `sparselife` command. All of it is in the library's `cli` module.

use sparselife::unstable;

#[cfg(not(feature = "python"))]
#[global_allocator]
static ALLOCATOR: unstable::Metered = unstable::Metered;

fn main() -> std::process::ExitCode {
    unstable::main(&Vec::from_iter(std::env::args_os())).into()
}
