use hapi_archive::Action::Repair;
use hapi_context::{Typed, spell};

#[test]
fn a_command_names_a_file_only_in_a_way_that_every_shell_takes_literally() {
    let is_spelled = |path: &str, argument: Option<&str>| {
        let command =
            |argument| Typed::Command(format!("kbot hpi repack {argument} -t {argument}"));
        assert_eq!(spell(&Repair { archive: path.into() }.into()), argument.map(command));
    };
    is_spelled("mods/Noël-2.ufo", Some("mods/Noël-2.ufo"));
    is_spelled("-t.ufo", Some("./-t.ufo"));
    is_spelled("Bob's [V] maps & more;.ufo", Some("\"Bob's [V] maps & more;.ufo\""));
    is_spelled(r"C:\TA\a.ufo", cfg!(windows).then_some("C:/TA/a.ufo"));
    for path in ["$(a).ufo", "`a`.ufo", "%A%.ufo", "a!.ufo", "a\".ufo", "a”.ufo", "a\n.ufo", "*"]
    {
        is_spelled(path, None);
    }
}
