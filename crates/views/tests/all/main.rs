mod export;
mod sizing;
