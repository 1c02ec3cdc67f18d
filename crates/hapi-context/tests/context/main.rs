//! Contexts, live mounts and advice.

mod advice;
