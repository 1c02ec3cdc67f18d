#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    hapi_testkit::fuzz::pcx(input);
});
