//! The loader, tested through its public interface.

mod builtin;
