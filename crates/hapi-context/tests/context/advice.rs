use hapi_archive::Action::{Overwrite, Repair};
use hapi_context::{Advisor, Audience, CommandLine, Invocation, Shell};
use hapi_defs::{Action, Remedy};

fn spell(path: &str, shell: Shell) -> Option<String> {
    CommandLine::default().path(path).spell(shell)
}

fn step(audience: Audience, game: CommandLine, action: impl Into<Action>) -> String {
    let advisor = Advisor { audience, invocation: Invocation { game, ..Invocation::default() } };
    advisor.step(&Remedy::by("Do so.", action)).unwrap().to_string()
}

#[test]
fn ordinary_names_are_spelled_alike_for_every_shell() {
    for shell in [Shell::Posix, Shell::Windows] {
        assert_eq!(spell("mods/Noël-2.ufo", shell).unwrap(), "mods/Noël-2.ufo");
        assert_eq!(spell("-t.ufo", shell).unwrap(), "./-t.ufo");
        assert_eq!(spell("Bob's [V] a & b;.ufo", shell).unwrap(), "\"Bob's [V] a & b;.ufo\"");
        assert_eq!(spell("a\n.ufo", shell), None);
        assert_eq!(spell("a\u{202E}.ufo", shell), None);
    }
}

#[test]
fn windows_gets_only_what_both_cmd_and_powershell_take_literally() {
    assert_eq!(spell("!First.ufo", Shell::Windows).unwrap(), "\"!First.ufo\"");
    for path in ["$(a).ufo", "`a`.ufo", "%A%.ufo", "a\".ufo", "a”.ufo"] {
        assert_eq!(spell(path, Shell::Windows), None, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn sh_reads_back_each_awkward_name_as_it_was() {
    for name in ["!First.ufo", "$(a) `b`", "it's \"x\"!", r"a\'\\b", "*", "~", "a: b; c", "=x", "#"]
    {
        let script = format!("printf %s {}", spell(name, Shell::Posix).unwrap());
        let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(output.stdout, name.as_bytes(), "{script}");
    }
}

#[test]
fn a_command_repeats_the_game_and_its_options() {
    let game = CommandLine::default().path("my game").option("--profile", "zero");
    let fix = "kbot mount fix \"my game\" --profile zero";
    assert_eq!(step(Audience::Terminal, game.clone(), Action::Fix), fix);
    let tried = game.word("--with").path("a.ufo");
    assert_eq!(
        step(Audience::Terminal, tried, Action::Fix),
        format!("{fix} --with a.ufo --dry-run")
    );
    let context = CommandLine::default().option("--context", "-x");
    assert_eq!(step(Audience::Terminal, context, Action::Fix), "kbot mount fix --context=-x");
}

#[test]
fn each_audience_is_told_in_its_own_terms() {
    let told =
        |audience, action: hapi_archive::Action| step(audience, CommandLine::default(), action);
    assert_eq!(told(Audience::Terminal, Overwrite), "add --force");
    assert_eq!(told(Audience::Assistant, Overwrite), "Call the tool again, and set overwrite");
    let repair = |archive: &str| Repair { archive: archive.into() };
    assert_eq!(told(Audience::Terminal, repair("a.ufo")), "kbot hpi repack a.ufo -t a.ufo");
    assert!(told(Audience::Studio, repair("a.ufo")).contains("hapi-context/a.ufo"));
    assert!(told(Audience::Terminal, repair("a\n.ufo")).starts_with("No command can be shown"));
}
