use crate::running::*;

/// `LINECALL_REDRAW=1` writes them anew.
#[test]
fn the_pictures_of_the_readme_are_current() {
    let fives = std::fs::read_to_string(in_repository("examples/fives.txt")).unwrap();
    for (name, arguments, input) in [
        ("board", "connect audit", "445565637673"),
        ("fives", "dominoes audit", &fives),
        ("solved", "connect solve --all", "44444433"),
        ("train", "dominoes judge --set 6", "66 64 41 15 55 53 30 02 62 44"),
    ] {
        let path = in_repository(&format!("docs/images/{name}.svg"));
        let picture = run(&format!("{arguments} --to svg"), input).out;
        if std::env::var_os("LINECALL_REDRAW").is_some() {
            std::fs::write(&path, &picture).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), picture);
    }
}

#[test]
fn every_verb_draws_well_formed_svg() {
    let hand = r#"{"hands": [[66], [45]], "moves": [{"player": 0, "tile": 45}], "hand_size": 1}"#;
    for (arguments, input) in [
        ("connect judge --symbols <,&,>", "<<\n&>\n"),
        ("connect audit --rows 120 --columns 140", "70 70 71 71 72 72 73 141"),
        ("connect reconstruct", "1+\n2+\n"),
        ("dominoes judge --set 18", "18-18 18-0 3-3"),
        ("dominoes audit", hand),
        ("dominoes audit --rules five-up", "A<b>: 6-6\nC&D: 6-1\n"),
        ("connect review --numbers", "4455667"),
        ("dominoes reconstruct", "12 45"),
    ] {
        let picture = run(&format!("{arguments} --to svg"), input).out;
        let document = roxmltree::Document::parse(&picture).expect(arguments);
        assert!(document.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    }
}
