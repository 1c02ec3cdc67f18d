//! What a lookup and a small read cost through the C interface, against the same from Rust.
//!
//! Both sides go over every small file of the demo game in alternating rounds, and each keeps its
//! best round, so that a busy machine slows neither more than the other.

#![expect(unsafe_code, reason = "these are calls to a C interface")]
#![expect(clippy::print_stdout, reason = "the table is its result")]

use std::ffi::{CString, c_char};
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::process::ExitCode;
use std::ptr;
use std::time::Instant;

use hapi::{HapiBytes, HapiError, HapiVfs, hapi_bytes_free, hapi_lookup, hapi_mount, hapi_read};
use hapi_vfs::Vfs;

const ROUNDS: usize = 2000;
const SMALL: u64 = 4096;
const MOST_OVERHEAD: f64 = 1.2;

type Call<T> = unsafe extern "C" fn(
    Option<&HapiVfs>,
    *const c_char,
    Option<&mut MaybeUninit<T>>,
) -> Option<Box<HapiError>>;

fn main() -> ExitCode {
    let folder = hapi_testkit::demo();
    let vfs = Vfs::mount(&folder).unwrap();
    let (folder, mut handle) =
        (CString::new(folder.to_str().unwrap()).unwrap(), MaybeUninit::uninit());
    // SAFETY: The string outlives the call, which always writes `handle`.
    let handle = unsafe {
        assert!(hapi_mount(folder.as_ptr(), ptr::null(), Some(&mut handle)).is_none());
        handle.assume_init()
    };
    let small = vfs.files().filter(|file| file.size() <= SMALL);
    let paths: Vec<String> = small.map(|file| file.path().to_string()).collect();
    let c_paths: Vec<CString> = paths.iter().map(|path| CString::new(&**path).unwrap()).collect();

    // Hidden function pointers cannot be inlined, just as a shared library's functions cannot.
    let (lookup, read) = black_box((hapi_lookup as Call<_>, hapi_read as Call<_>));
    let free = black_box(hapi_bytes_free as unsafe extern "C" fn(Option<&mut HapiBytes>));

    println!("{} files of at most {SMALL} bytes", paths.len());
    let lookups = compare(
        "lookup",
        paths.len(),
        |at| {
            let file = vfs.file(&paths[at]).unwrap();
            black_box((file.size(), file.source().name()));
        },
        |at| {
            let mut file = MaybeUninit::uninit();
            // SAFETY: The string outlives the call.
            let error = unsafe { lookup(handle.as_deref(), c_paths[at].as_ptr(), Some(&mut file)) };
            assert!(error.is_none());
        },
    );
    let reads = compare(
        "read",
        paths.len(),
        |at| drop(black_box(vfs.read(&paths[at]).unwrap())),
        // SAFETY: The string outlives the call, which always writes `bytes`.
        |at| unsafe {
            let mut bytes = MaybeUninit::uninit();
            assert!(read(handle.as_deref(), c_paths[at].as_ptr(), Some(&mut bytes)).is_none());
            free(Some(bytes.assume_init_mut()));
        },
    );
    if lookups.max(reads) <= MOST_OVERHEAD { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints the cost of each side for one file, and returns their ratio.
fn compare(name: &str, files: usize, rust: impl Fn(usize), c: impl Fn(usize)) -> f64 {
    let (mut from_rust, mut from_c) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        from_rust = from_rust.min(nanoseconds_each(files, &rust));
        from_c = from_c.min(nanoseconds_each(files, &c));
    }
    let ratio = from_c / from_rust;
    println!("{name:<6}  Rust {from_rust:>6.0} ns  C {from_c:>6.0} ns  {ratio:.2}x");
    ratio
}

fn nanoseconds_each(files: usize, work: impl Fn(usize)) -> f64 {
    let start = Instant::now();
    (0..files).for_each(work);
    start.elapsed().as_secs_f64() * 1e9 / files as f64
}
