mod export;
mod changes;
mod sizing;
