//! The form: one page for each section of the catalogue, and one for each pool.

mod binding;
mod controls;
mod field;
mod groups;
mod notes;
mod page;
mod pools;
mod rows;

pub use page::FormPage;
pub use pools::pool_name;
