//! Completion scripts and man pages.

use hapi_testkit::kbot;

use crate::run;

#[test]
fn every_shell_gets_a_script_that_knows_the_subcommands() {
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        run(&kbot!(), &format!("completions {shell}")).exits(0).prints("set-parent");
    }
    run(&kbot!(), "completions cmd").exits(2).complains("powershell");
}

#[test]
fn each_command_gets_a_man_page_with_its_example() {
    let kbot = kbot!();
    run(&kbot, "man man/man1").exits(0);
    for name in ["kbot", "kbot-hpi-pack", "kbot-mount-flatten", "kbot-ctx-add"] {
        let page = String::from_utf8(kbot.work.read(format!("man/man1/{name}.1"))).unwrap();
        assert!(page.contains(&format!(".TH {name} 1")) && page.contains("Example"), "{page}");
    }
}
