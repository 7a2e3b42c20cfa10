mod catalog;
mod editor;
mod facts;
mod link;
mod properties;
mod rules;
mod sizing;
mod support;
