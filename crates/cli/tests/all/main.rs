mod commands;
mod diff;
mod estimate;
mod examples;
mod manual;
mod released;
mod support;
mod text;
