//! Tests of a real server and real clients together.
