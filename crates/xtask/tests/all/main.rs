mod facts;
mod generate;
