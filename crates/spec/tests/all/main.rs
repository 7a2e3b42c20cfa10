mod editor;
mod link;
mod rules;
mod support;
