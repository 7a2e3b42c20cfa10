mod code;
mod importing;
mod messages;
mod secrets;
mod support;
