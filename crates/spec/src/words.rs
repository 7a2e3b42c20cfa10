//! Numbers and lists as they read in a sentence.

/// Such as `1,019`.
pub fn thousands(number: u64) -> String {
    let mut text = number.to_string();
    let mut end = text.len();
    while end > 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// Such as `1 node` or `1,200 nodes`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    [&thousands(number), " ", noun, ending].concat()
}

/// With its first letter in upper case, to open a sentence.
pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}
