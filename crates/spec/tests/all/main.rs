mod catalog;
mod editor;
mod facts;
mod link;
mod rules;
mod sizing;
mod support;
