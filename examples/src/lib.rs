//! Runs the Rust examples of the README and the manual as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*

    #[test]
    fn every_page_is_listed() {
        let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs")).unwrap();
        for name in docs.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
            assert!(!name.ends_with(".md") || [$($path),*].contains(&&*format!("docs/{name}")), "{name}");
        }
    }};
}

pages! {
    readme: "README.md",
    architecture: "docs/architecture.md",
    atropos: "docs/atropos.md",
    atropos_proof: "docs/atropos-proof.md",
    avoider_enforcer: "docs/avoider-enforcer.md",
    census: "docs/census.md",
    certificates: "docs/certificates.md",
    clusters: "docs/clusters.md",
    command_line: "docs/command-line.md",
    contributing: "docs/contributing.md",
    formats: "docs/formats.md",
    getting_started: "docs/getting-started.md",
    paintbucket: "docs/paintbucket.md",
    paintbucket_proof: "docs/paintbucket-proof.md",
    performance: "docs/performance.md",
    qbf: "docs/qbf.md",
    qbf_to_paintbucket: "docs/qbf-to-paintbucket.md",
    reductions: "docs/reductions.md",
    results: "docs/results.md",
    your_own_game: "docs/your-own-game.md",
}
