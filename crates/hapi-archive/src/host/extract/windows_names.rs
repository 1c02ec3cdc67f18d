//! The names that Windows refuses, alters, or takes for a device.

const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const PORTS: [&str; 2] = ["COM", "LPT"];
const PORT_NUMBERS: &str = "0123456789¹²³";

pub(super) fn is_allowed(name: &str) -> bool {
    let is_reserved =
        |byte| matches!(byte, ..b' ' | b'<' | b'>' | b':' | b'"' | b'|' | b'?' | b'*');
    // An extension does not stop a name from being a device, nor do spaces before it.
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ');
    !name.bytes().any(is_reserved) && !name.ends_with(['.', ' ']) && !is_device(stem)
}

fn is_device(stem: &str) -> bool {
    let is_one_of =
        |names: &[&str], name: &str| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_port = |(port, number): (&str, &str)| {
        is_one_of(&PORTS, port) && number.chars().count() == 1 && PORT_NUMBERS.contains(number)
    };
    is_one_of(&DEVICES, stem) || stem.split_at_checked(3).is_some_and(is_port)
}

#[cfg(test)]
mod tests {
    use super::is_allowed;

    #[test]
    fn devices_streams_and_trimmed_endings_are_refused() {
        for name in [
            "nul",
            "CON.txt",
            "aux .tar.gz",
            "com1",
            "LPT².x",
            "conout$",
            "c:",
            "a:b",
            "a.",
            "a ",
            "a?",
            "a\tb",
        ] {
            assert!(!is_allowed(name), "{name:?}");
        }
    }

    #[test]
    fn names_that_only_look_like_devices_are_allowed() {
        for name in
            ["console.txt", "com", "com12", "null", "a.con", ".git", "Straße", " a", "[V] Map.ota"]
        {
            assert!(is_allowed(name), "{name:?}");
        }
    }
}
