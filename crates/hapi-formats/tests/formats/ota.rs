use hapi_formats::ota::{self, SchemaKind};
use hapi_formats::tdf::Document;

fn specials(names: &[&str]) -> String {
    let special = |(x, name)| format!("[s]{{specialwhat={name};XPos={x};ZPos=-7;}}");
    format!("[specials]{{{}}}", names.iter().enumerate().map(special).collect::<String>())
}

#[test]
fn schemas_run_from_0_to_the_first_gap_and_the_fullest_network_one_is_usual() {
    let two = specials(&["StartPos1", "StartPos2"]);
    let text = format!(
        "SCHEMACOUNT=1; [Schema 1]{{Type=Network 1;}} [SCHEMA 0]{{Type=easy;{two}}}
         [Schema 2]{{Type=network 2;{two}}} [Schema 3]{{Type=Network 3;{two}}} [Schema 5]{{}}"
    );
    let document = Document::parse(text.as_bytes()).unwrap();
    let schemas = ota::schemas(document.root());
    assert_eq!(
        (schemas.len(), schemas[0].kind, schemas[1].kind),
        (4, SchemaKind::Mission, SchemaKind::Network)
    );
    assert_eq!(ota::usual_schema(&schemas).unwrap().number, 2);
    assert_eq!(ota::usual_schema(&schemas[..1]).unwrap().number, 0);
}

#[test]
fn the_first_start_of_a_number_wins_and_0_is_1() {
    let names = ["StartPos3", "startpos0", "StartPos1", "Metal", "StartPos", "StartPos"];
    let text = format!("[Schema 0]{{{}}}", specials(&names));
    let document = Document::parse(text.as_bytes()).unwrap();
    let starts = ota::schemas(document.root())[0].starts();
    let starts: Vec<_> = starts.iter().map(|start| (start.number, start.x, start.z)).collect();
    assert_eq!(starts, [(1, 1, -7), (2, 5, -7), (3, 0, -7)]);
}

#[test]
fn a_feature_with_a_missing_or_negative_coordinate_is_dropped() {
    let text =
        "[Schema 0]{[features]{ [a]{Featurename=A;XPos=1;} [b]{Featurename=B;XPos=-1;ZPos=2;}
        [c]{Featurename=C;XPos=3;ZPos=0;} }}";
    let document = Document::parse(text.as_bytes()).unwrap();
    let kept: Vec<_> =
        ota::schemas(document.root())[0].features().map(|it| (it.name.value(), it.cell)).collect();
    assert_eq!(kept, [("C".into(), (3, 0))]);
}
