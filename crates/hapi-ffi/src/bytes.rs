use std::ffi::CString;
use std::ptr;

/// Bytes that the library has allocated. Free them with `hapi_bytes_free`.
#[repr(C)]
#[derive(Debug)]
pub struct HapiBytes {
    /// The bytes. It is NULL only after a failure.
    pub data: *mut u8,
    /// How many there are.
    pub len: usize,
    /// The size of the allocation, which the library needs in order to free it.
    pub capacity: usize,
}

impl HapiBytes {
    /// Text with a NUL past its length, so that C can take it as a string.
    pub(crate) fn text(text: String) -> HapiBytes {
        let (len, mut bytes) = (text.len(), text.into_bytes());
        bytes.push(0);
        HapiBytes { len, ..bytes.into() }
    }
}

impl Default for HapiBytes {
    fn default() -> HapiBytes {
        HapiBytes { data: ptr::null_mut(), len: 0, capacity: 0 }
    }
}

impl From<Vec<u8>> for HapiBytes {
    fn from(bytes: Vec<u8>) -> HapiBytes {
        let (data, len, capacity) = bytes.into_raw_parts();
        HapiBytes { data, len, capacity }
    }
}

/// Frees the bytes, and leaves `bytes` empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_bytes_free(bytes: Option<&mut HapiBytes>) {
    let HapiBytes { data, capacity, .. } = bytes.map(std::mem::take).unwrap_or_default();
    if !data.is_null() {
        // SAFETY: These are the parts of a `Vec`, and the caller's copy of them is now empty.
        drop(unsafe { Vec::from_raw_parts(data, 0, capacity) });
    }
}

/// A NUL would cut the string short, so it is replaced.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{FFFD}")).unwrap_or_default()
}
