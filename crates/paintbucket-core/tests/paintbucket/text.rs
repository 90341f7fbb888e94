//! Files, as programs write them and as people type them.

use paintbucket_core::Graph;

/// Each pair is one graph as nauty's `copyg` writes it in the two formats.
#[test]
fn sparse6_gives_the_graph_that_graph6_does() {
    for (dense, sparse) in [
        (r"@", r":@"),
        (r"A_", r":An"),
        (r"BW", r":BoN"),
        (r"C]", r":CoKN"),
        (r"DQo", r":DgH_^"),
        (r"GCQf?{", r":GkH_gCjPU"),
        (r"HCQf?w]", r":HeAK@OAIXArGSv"),
        (r"Oh`HGcG@GC_H?G?C_@G?H", r":O`ESGccUXiTPXLtWqrR\m"),
        (r"PhCGGC@?G?_@?@??_?G?@??C", r":P_`abcdefghijklmn"),
    ] {
        let graph = Graph::from_graph6(dense).unwrap();
        for line in [sparse, &format!(">>sparse6<<{sparse}\r\n"), &format!(">>graph6<<{dense}")] {
            assert_eq!(Graph::from_graph6(line).as_ref(), Ok(&graph), "{line}");
        }
    }
}

#[test]
fn bad_sparse6_names_its_cause() {
    for (line, cause) in [
        (":", "cut short"),
        (":CwI~~", "cut short or damaged"),
        (":AF", "vertex `0` is joined to itself"),
        (":Cw", "disconnected"),
        (":~~~~~~~~", "too many vertices"),
        (";Cw", "not graph6 or sparse6"),
    ] {
        let error = Graph::from_graph6(line).unwrap_err();
        assert!(error.cause().contains(cause), "{line}: {error}");
    }
}
