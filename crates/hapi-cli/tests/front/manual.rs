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

/// A command's options are built only when it runs, and could then replace its description.
#[test]
fn each_mount_command_describes_itself_as_the_list_of_them_does() {
    let kbot = kbot!();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let help = run(&kbot, "mount --help").exits(0).stdout;
    let list = help.split("\n\n").find_map(|part| part.strip_prefix("Commands:\n")).unwrap();
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<&str> = names.filter(|name| !matches!(*name, "" | "help")).collect();
    assert_eq!(names.len(), 17);
    for name in names {
        let own = run(&kbot, &format!("mount {name} --help")).exits(0).stdout;
        let description = words(own.split("\n\n").next().unwrap());
        assert!(words(list).contains(&format!("{name} {description}")), "{name}: {description}");
    }
}
