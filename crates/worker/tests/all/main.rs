mod code;
mod importing;
mod messages;
mod support;
