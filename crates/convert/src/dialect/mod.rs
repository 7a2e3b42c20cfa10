//! A dialect alone knows one provider's names and shapes.

pub mod arm;
pub mod native;
