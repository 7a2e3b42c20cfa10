//! Everything that reads or writes another format.
