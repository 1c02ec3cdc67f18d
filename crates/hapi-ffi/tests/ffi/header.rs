use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_what_cbindgen_writes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let (bindings, header) = (builder.generate().unwrap(), folder.join("include/hapi.h"));
    if env::var_os("SNAPSHOTS").is_some_and(|value| value == "overwrite") {
        bindings.write_to_file(&header);
    }
    let mut expected = Vec::new();
    bindings.write(&mut expected);
    let (expected, found) = (String::from_utf8(expected), fs::read_to_string(header));
    let is_current = expected.unwrap().lines().eq(found.unwrap().lines());
    assert!(is_current, "include/hapi.h is out of date; run this with SNAPSHOTS=overwrite");
}
