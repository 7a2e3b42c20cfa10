mod drafts;
mod pages;
mod random_use;
mod support;
mod worker;
