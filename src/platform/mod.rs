//! What the operating system gives: threads, memory and files.

mod file;
mod fork;
pub(crate) mod heap;
pub(crate) mod memory;
pub(crate) mod pages;
pub(crate) mod sync;
mod threads;

pub(crate) use self::{
    file::{
        MemoryFile, check_writable, follow_links, is_same_file, is_stream, save_spare,
        sync_folder_of, write_whole,
    },
    heap::tune_the_allocator,
    memory::{most_threads, usual_memory},
    threads::{ThreadPool, Threads, Wait, cores},
};
