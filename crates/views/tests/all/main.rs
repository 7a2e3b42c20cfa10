mod addresses;
mod changes;
mod export;
mod sizing;
mod support;
