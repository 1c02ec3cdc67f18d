//! Contexts, live mounts and advice.

mod advice;
mod live;
