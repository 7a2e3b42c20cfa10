mod addresses;
mod export;
mod changes;
mod sizing;
mod support;
