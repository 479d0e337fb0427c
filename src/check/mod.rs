//! The test harness: a client that judges any server from outside.
