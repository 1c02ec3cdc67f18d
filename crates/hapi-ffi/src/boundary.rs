//! What every call does on its way in and out.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{Failure, HapiError};

/// Runs `work` and puts its value in `out`, which is left empty on failure. No panic gets past.
#[inline]
pub(crate) fn deliver<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Option<Box<HapiError>> {
    let call = || {
        let out = required(out, "out")?.write(T::default());
        *out = work()?;
        Ok(())
    };
    // A mount never changes and a reader can always seek anew, so a panic leaves both usable.
    let failure = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(outcome) => outcome.err()?,
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(panic.downcast_ref::<&str>().copied());
            Failure::Panic(message.unwrap_or("no message").to_owned())
        }
    };
    Some(Box::new(failure.into()))
}

#[inline]
pub(crate) fn required<T>(argument: Option<T>, name: &'static str) -> Result<T, Failure> {
    // A plain `ok_or` would build and drop a `Failure` on every call.
    let Some(argument) = argument else { return Err(Failure::Null(name)) };
    Ok(argument)
}

/// # Safety
///
/// `pointer` is NULL, or leads to a string that ends in a NUL and lasts for `'a`.
#[inline]
pub(crate) unsafe fn text<'a>(
    pointer: *const c_char,
    name: &'static str,
) -> Result<&'a str, Failure> {
    if pointer.is_null() {
        return Err(Failure::Null(name));
    }
    // SAFETY: It is not NULL, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Failure::Argument(format!("`{name}` is not UTF-8")))
}

/// # Safety
///
/// `list` is NULL, or leads to strings as for [`text`] and then a NULL.
pub(crate) unsafe fn texts<'a>(
    list: *const *const c_char,
    name: &'static str,
) -> Result<Vec<&'a str>, Failure> {
    if list.is_null() {
        return Ok(Vec::new());
    }
    // SAFETY: The list ends in a NULL, and nothing past that is read.
    let pointers = (0..).map(|index| unsafe { *list.add(index) }).take_while(|it| !it.is_null());
    // SAFETY: The caller vouches for each string.
    pointers.map(|pointer| unsafe { text(pointer, name) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{HapiCode, hapi_error_code, hapi_error_message};

    #[test]
    fn a_panic_becomes_an_error_and_leaves_the_result_empty() {
        let mut out = MaybeUninit::new(7);
        let error = deliver(Some(&mut out), || panic!("at {}", 3 + 4));
        assert_eq!(hapi_error_code(error.as_deref()), HapiCode::Internal);
        // SAFETY: `out` was made with a value, and the message lasts as long as `error`.
        let (out, message) =
            unsafe { (out.assume_init(), text(hapi_error_message(error.as_deref()), "")) };
        assert_eq!((out, message.unwrap()), (0, "a fault in the library itself: at 7"));
    }
}
