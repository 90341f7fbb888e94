//! Runs the Rust examples of the README and the manual as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*

    #[test]
    fn every_page_is_listed() {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let mut paths = vec![root.join("docs")];
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "md") {
                assert!([$(root.join($path)),*].contains(&path), "{}", path.display());
            }
        }
    }};
}

pages! {
    readme: "README.md",
    architecture: "docs/reference/architecture.md",
    atropos: "docs/reference/atropos.md",
    atropos_proof: "docs/mathematics/atropos-proof.md",
    avoider_enforcer: "docs/reference/avoider-enforcer.md",
    census: "docs/guides/census.md",
    certificate_format: "docs/reference/certificate-format.md",
    certificates: "docs/guides/certificates.md",
    clusters: "docs/guides/clusters.md",
    command_line: "docs/reference/command-line.md",
    contributing: "docs/guides/contributing.md",
    flag_coloring: "docs/reference/flag-coloring.md",
    flag_coloring_proof: "docs/mathematics/flag-coloring-proof.md",
    formats: "docs/reference/formats.md",
    library: "docs/guides/library.md",
    tutorial: "docs/tutorial.md",
    paintbucket: "docs/reference/paintbucket.md",
    paintbucket_proof: "docs/mathematics/paintbucket-proof.md",
    performance: "docs/reference/performance.md",
    python: "docs/guides/python.md",
    qbf: "docs/reference/qbf.md",
    qbf_functions: "docs/reference/qbf-functions.md",
    qbf_to_paintbucket: "docs/mathematics/qbf-to-paintbucket.md",
    reductions: "docs/mathematics/reductions.md",
    results: "docs/mathematics/results.md",
    values: "docs/guides/values.md",
    web: "docs/guides/web.md",
    your_own_game: "docs/guides/your-own-game.md",
    your_own_reduction: "docs/guides/your-own-reduction.md",
}
