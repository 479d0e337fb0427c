use std::collections::HashSet;

use gridhall::internal::check::{Level, Protocol};

#[test]
fn the_docs_list_exactly_the_checks_that_exist() {
    let checks = Protocol::ALL.iter().flat_map(|protocol| protocol.checks());
    let rows = checks.map(|check| {
        let level = if check.level == Level::Required { "required" } else { "note" };
        format!("| `{}` | {level} | {} |", check.id, check.rule)
    });
    let lines = include_str!("../../docs/check.md").lines();
    let listed = lines.filter(|line| line.contains("| required |") || line.contains("| note |"));
    assert_eq!(listed.collect::<Vec<_>>(), rows.collect::<Vec<_>>());
}

#[test]
fn ids_are_unique_and_name_their_protocol() {
    let mut seen = HashSet::new();
    for protocol in Protocol::ALL {
        for check in protocol.checks() {
            assert!(check.id.starts_with(&format!("{protocol}.")), "{}", check.id);
            assert!(seen.insert(check.id), "{} twice", check.id);
        }
    }
}
