//! Every `console` block of the README and the docs gives the output that it shows.

#[test]
fn the_examples_hold() {
    // This is the only test of its binary, so it may move the process.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
