//! What every adapter must do. Nothing here knows which one it is testing.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use gridhall::internal::store::*;
use gridhall::internal::time::Clock;

use crate::support::{TestClock, TestStore, dump};

struct Subject {
    clock: Arc<TestClock>,
    backing: TestStore,
}

impl Subject {
    async fn new() -> Self {
        let clock = TestClock::new();
        Self { backing: TestStore::new(clock.clone()).await, clock }
    }

    fn store(&self) -> &dyn Store {
        &*self.backing.store
    }

    async fn commit(&self, writes: impl IntoIterator<Item = Write>) -> Result<(), StoreError> {
        self.store().commit(Commit::new(writes.into_iter().collect())?).await
    }

    async fn value(&self, sk: &str) -> Option<String> {
        self.store().get(&key(sk)).await.unwrap().map(|item| item.value)
    }

    async fn version(&self, sk: &str) -> Expect {
        Expect::Version(self.store().get(&key(sk)).await.unwrap().unwrap().version)
    }

    async fn sort_keys(&self, mut range: Range) -> Vec<String> {
        let mut keys = Vec::new();
        loop {
            let page = self.store().range(&range).await.unwrap();
            assert!(page.items.len() <= range.limit.get());
            keys.extend(page.items.into_iter().map(|item| item.key.sk));
            let Some(next) = page.next else { return keys };
            range.after = Some(next.sk);
        }
    }
}

fn key(sk: &str) -> Key {
    Key::new("p", sk)
}

fn put(sk: &str, value: &str, expect: impl Into<Option<Expect>>) -> Write {
    Write::Put { key: key(sk), value: value.into(), expires: None, expect: expect.into() }
}

fn delete(sk: &str, expect: impl Into<Option<Expect>>) -> Write {
    Write::Delete { key: key(sk), expect: expect.into() }
}

fn check(sk: &str, expect: Expect) -> Write {
    Write::Check { key: key(sk), expect }
}

fn conflict(sk: &str) -> Result<(), StoreError> {
    Err(StoreError::Conflict(key(sk)))
}

#[tokio::test]
async fn any_text_comes_back_as_it_went_in() {
    let subject = Subject::new().await;
    for text in
        ["plain", "a\0b", "'; DROP TABLE items; --", "%_*", "日本語 🎲", "007", "1e3", " padded "]
    {
        let key = Key::new(text, text);
        assert_eq!(subject.store().get(&key).await, Ok(None));
        let write =
            Write::Put { key: key.clone(), value: text.into(), expires: None, expect: None };
        subject.commit([write]).await.unwrap();
        let item = subject.store().get(&key).await.unwrap().unwrap();
        assert_eq!((item.key, item.value.as_str(), item.expires), (key, text, None));
    }
    subject.commit([put("empty", "", None)]).await.unwrap();
    assert_eq!(subject.value("empty").await.as_deref(), Some(""));
}

#[tokio::test]
async fn every_kind_of_write_keeps_to_its_condition() {
    let subject = Subject::new().await;
    subject.commit([put("a", "1", Expect::Absent)]).await.unwrap();
    let old = subject.version("a").await;
    subject.commit([put("a", "1", old)]).await.unwrap();
    let current = subject.version("a").await;
    assert_ne!(old, current);

    for wrong in [Expect::Absent, old] {
        for write in [put("a", "2", wrong), delete("a", wrong), check("a", wrong)] {
            assert_eq!(subject.commit([write]).await, conflict("a"));
        }
    }
    for write in [put("b", "2", current), delete("b", current), check("b", current)] {
        assert_eq!(subject.commit([write]).await, conflict("b"));
    }
    subject
        .commit([check("a", current), check("b", Expect::Absent), delete("c", None)])
        .await
        .unwrap();
    assert_eq!(subject.version("a").await, current);
    subject.commit([delete("a", current), delete("b", Expect::Absent)]).await.unwrap();
    assert_eq!(dump(subject.store()).await, []);
}

#[tokio::test]
async fn reads_are_confirmed_only_while_each_item_is_as_it_was() {
    let subject = Subject::new().await;
    let confirm = async |reads: &[(&str, Expect)]| {
        let reads: Vec<_> = reads.iter().map(|(sk, expect)| (key(sk), *expect)).collect();
        subject.store().confirm(&reads).await
    };
    let expires = Some(subject.clock.now().unix_seconds() + 60);
    let brief = Write::Put { key: key("brief"), value: "1".into(), expires, expect: None };
    subject.commit([put("a", "1", None), put("b", "1", None), brief]).await.unwrap();
    let (a, b) = (("a", subject.version("a").await), ("b", subject.version("b").await));
    let (brief, none) = (("brief", subject.version("brief").await), ("none", Expect::Absent));
    for reads in [&[][..], &[none], &[b, none, a, brief], &[a, a]] {
        assert_eq!(confirm(reads).await, Ok(()));
    }
    assert_eq!(confirm(&[a, ("a", Expect::Absent)]).await, conflict("a"));
    assert!(matches!(confirm(&[("", Expect::Absent)]).await, Err(StoreError::Refused(_))));

    subject.commit([put("a", "1", None), delete("b", None), put("none", "1", None)]).await.unwrap();
    for stale in [a, b, none] {
        assert_eq!(confirm(&[brief, stale]).await, conflict(stale.0));
    }
    subject.clock.advance(Duration::from_secs(60));
    assert_eq!(confirm(&[brief]).await, conflict("brief"));
    assert_eq!(confirm(&[("brief", Expect::Absent)]).await, Ok(()));
}

#[tokio::test]
async fn more_reads_can_be_confirmed_than_fit_a_transaction() {
    let subject = Subject::new().await;
    for n in 0..12 {
        subject.commit([put(&format!("large{n}"), &"v".repeat(399_000), None)]).await.unwrap();
    }
    let large = dump(subject.store()).await.into_iter();
    let large = large.map(|item| (item.key, Expect::Version(item.version)));
    let absent = (0..=MAX_WRITES).map(|n| (key(&n.to_string()), Expect::Absent));
    let reads: Vec<_> = large.chain(absent).collect();
    assert_eq!(subject.store().confirm(&reads).await, Ok(()));
    subject.commit([put("100", "1", None)]).await.unwrap();
    assert_eq!(subject.store().confirm(&reads).await, conflict("100"));
}

#[tokio::test]
async fn a_commit_is_all_or_nothing() {
    let subject = Subject::new().await;
    subject.commit([put("a", "1", None), put("b", "1", None)]).await.unwrap();
    let before = dump(subject.store()).await;
    let writes =
        [put("new", "2", None), delete("a", None), check("b", Expect::Absent), put("z", "2", None)];
    assert_eq!(subject.commit(writes).await, conflict("b"));
    assert_eq!(dump(subject.store()).await, before);
}

#[tokio::test]
async fn a_version_does_not_come_back_after_a_delete() {
    let subject = Subject::new().await;
    subject.commit([put("a", "1", None)]).await.unwrap();
    let first = subject.version("a").await;
    subject.commit([delete("a", None)]).await.unwrap();
    subject.commit([put("a", "1", None)]).await.unwrap();
    assert_eq!(subject.commit([put("a", "2", first)]).await, conflict("a"));
}

#[tokio::test(flavor = "multi_thread")]
async fn one_of_many_racing_commits_wins_and_the_others_leave_no_trace() {
    let subject = Subject::new().await;
    let racers = (0..40).map(|n| {
        subject.commit([
            put(&format!("trace{n}"), "", None),
            put("prize", &n.to_string(), Expect::Absent),
        ])
    });
    let results = join_all(racers).await;
    let winner = results.iter().position(Result::is_ok).unwrap();
    assert_eq!(results.iter().filter(|result| **result == conflict("prize")).count(), 39);
    assert_eq!(subject.value("prize").await, Some(winner.to_string()));
    assert_eq!(subject.sort_keys(Range::new("p", "trace")).await, [format!("trace{winner}")]);
}

#[tokio::test]
async fn ranges_sort_by_bytes_both_ways_in_pages_of_any_size() {
    let subject = Subject::new().await;
    // UTF-16 would put the emoji before U+FF5E.
    let inside = [
        "k#",
        "k#\0",
        "k#10",
        "k#9",
        "k#Z",
        "k#a",
        "k#a#",
        "k#é",
        "k#\u{ff5e}",
        "k#🎲",
        "k#\u{10ffff}z",
    ];
    let outside = ["j", "k", "k$", "l"];
    subject.commit(inside.iter().chain(&outside).map(|sk| put(sk, "", None))).await.unwrap();
    let elsewhere =
        Write::Put { key: Key::new("p2", "k#a"), value: "".into(), expires: None, expect: None };
    subject.commit([elsewhere]).await.unwrap();

    for limit in [1, 2, 11, 100] {
        let range = Range { limit: limit.try_into().unwrap(), ..Range::new("p", "k#") };
        assert_eq!(subject.sort_keys(range.clone()).await, inside);
        let mut backwards = subject.sort_keys(Range { order: Order::Descending, ..range }).await;
        backwards.reverse();
        assert_eq!(backwards, inside);
    }
    assert_eq!(subject.sort_keys(Range::new("p", "")).await.len(), 15);
    assert_eq!(subject.sort_keys(Range::new("nothing", "")).await, [""; 0]);
    let from_a_gap = Range { after: Some("k#5".into()), ..Range::new("p", "k#") };
    assert_eq!(subject.sort_keys(from_a_gap.clone()).await, inside[3..]);
    let back = subject.sort_keys(Range { order: Order::Descending, ..from_a_gap }).await;
    assert_eq!(back, ["k#10", "k#\0", "k#"]);
}

#[tokio::test]
async fn more_than_a_page_of_data_is_read_whole() {
    let subject = Subject::new().await;
    let names: Vec<_> = (10..22).map(|n| n.to_string()).collect();
    for name in &names {
        subject.commit([put(name, &"v".repeat(300_000), None)]).await.unwrap();
    }
    assert!(subject.store().range(&Range::new("p", "")).await.unwrap().next.is_some());
    assert_eq!(subject.sort_keys(Range::new("p", "")).await, names);
    let scanned: Vec<_> = dump(subject.store()).await.into_iter().map(|item| item.key.sk).collect();
    assert_eq!(scanned, names);
}

#[tokio::test]
async fn an_expired_item_is_absent_to_everything() {
    let subject = Subject::new().await;
    let expires = Some(subject.clock.now().unix_seconds() + 60);
    let brief = |sk| Write::Put { key: key(sk), value: "old".into(), expires, expect: None };
    subject.commit([brief("a"), brief("b"), brief("renewed")]).await.unwrap();
    subject.commit([put("renewed", "for ever", None)]).await.unwrap();
    let version = subject.version("a").await;
    subject.clock.advance(Duration::from_secs(59));
    assert_eq!(subject.store().get(&key("a")).await.unwrap().unwrap().expires, expires);

    subject.clock.advance(Duration::from_secs(1));
    assert_eq!(subject.value("a").await, None);
    let one_by_one = Range { limit: 1.try_into().unwrap(), ..Range::new("p", "") };
    assert_eq!(subject.sort_keys(one_by_one).await, ["renewed"]);
    assert_eq!(dump(subject.store()).await.len(), 1);
    assert_eq!(subject.commit([put("a", "new", version)]).await, conflict("a"));
    subject.commit([put("a", "new", Expect::Absent), check("b", Expect::Absent)]).await.unwrap();
    assert_eq!(subject.value("a").await.as_deref(), Some("new"));
}

#[tokio::test]
async fn the_limits_are_dynamodbs_and_can_be_reached() {
    let subject = Subject::new().await;
    let many =
        |count: usize| (0..count).map(|n| put(&format!("n{n}"), "", None)).collect::<Vec<_>>();
    let sized = |pk: usize, sk: usize, value: usize| {
        let key = Key::new("p".repeat(pk), "s".repeat(sk));
        Write::Put { key, value: "v".repeat(value), expires: Some(4_000_000_000), expect: None }
    };
    let heavy = |count| (1..=count).map(|sk| sized(1, sk, 399_000)).collect::<Vec<_>>();
    for fits in [
        many(MAX_WRITES),
        vec![sized(2048, 1024, 0)],
        vec![sized(1, 1, MAX_ITEM_BYTES - 2)],
        heavy(10),
    ] {
        subject.commit(fits).await.unwrap();
    }
    for too_much in [
        vec![],
        many(MAX_WRITES + 1),
        vec![sized(2049, 1, 0)],
        vec![sized(1, 1025, 0)],
        vec![sized(0, 1, 0)],
        vec![sized(1, 0, 0)],
        vec![sized(1, 1, MAX_ITEM_BYTES - 1)],
        vec![put("twice", "", None), check("twice", Expect::Absent)],
        heavy(11),
    ] {
        assert!(matches!(subject.commit(too_much).await, Err(StoreError::Refused(_))));
    }
    assert!(matches!(subject.store().get(&key("")).await, Err(StoreError::Refused(_))));
    let stray_cursor = Range { after: Some("b".into()), ..Range::new("p", "a") };
    assert!(matches!(subject.store().range(&stray_cursor).await, Err(StoreError::Refused(_))));
}
