mod choices;
mod facts;
mod generate;
