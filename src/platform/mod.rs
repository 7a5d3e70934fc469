//! What the operating system gives: threads, memory and files.

pub(crate) mod file;
pub(crate) mod heap;
pub(crate) mod memory;
pub(crate) mod sync;
pub(crate) mod threads;

pub(crate) use self::{
    file::{check_writable, follow_links, is_same_file, is_stream, sync_folder_of, write_whole},
    memory::usual_memory,
    threads::{CachePadded, ThreadPool, Threads, Wait},
};
