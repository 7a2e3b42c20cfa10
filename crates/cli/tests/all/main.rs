mod diff;
mod estimate;
