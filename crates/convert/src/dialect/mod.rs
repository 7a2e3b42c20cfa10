//! A dialect alone knows one provider's names and shapes.

pub mod native;
