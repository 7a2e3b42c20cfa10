//! Past a limit comes a refusal that names it. These run on a test thread's small stack.

use aks_spec::limits::{FILE_BYTES, ITEMS, NESTING};

use super::{assert_holds, read, refusal, template};

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("{}1{}", open.repeat(depth), close.repeat(depth))
}

/// A template whose tag is the last of `count` variables, each made by `next` from the one before.
fn chain(count: usize, first: &str, next: &str) -> String {
    let variable = |n: usize| {
        format!(
            "v{n}: \"{}\"",
            next.replace('@', &format!("variables('v{}')", n - 1))
        )
    };
    let variables: Vec<_> = (1..=count).map(variable).collect();
    template(&format!(
        "{{ variables: {{ v0: \"{first}\", {} }}, cluster.tags.a: \"[variables('v{count}')]\" }}",
        variables.join(", ")
    ))
}

fn tagged(expression: &str) -> String {
    template(&format!("cluster.tags.a: \"[{expression}]\""))
}

#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    let message = refusal(text);
    assert!(
        message.contains("limit") && message.contains(limit),
        "{message}"
    );
}

#[test]
fn the_size_of_a_file() {
    assert_refused(&" ".repeat(FILE_BYTES + 1), "8 MB");
}

#[test]
fn nesting() {
    let block: String = (0..200)
        .map(|depth| format!("{}a:\n", " ".repeat(depth)))
        .collect();
    let brackets = nested("[", "]", 20_000);
    for text in [
        &brackets,
        &nested("{\"a\":", "}", 200),
        &block,
        &format!("a: {brackets}"),
        &"- ".repeat(20_000),
    ] {
        assert_refused(text, "128 levels");
    }
    assert_refused(&tagged(&nested("string(", ")", 20_000)), "128 levels");
    assert_refused(
        &tagged(&format!("createObject(){}", ".a".repeat(20_000))),
        "128 levels",
    );
    assert_refused(&chain(140, "a", "[createArray(@)]"), "levels");
}

#[test]
fn nesting_up_to_the_limit_is_read() {
    let deepest = nested("[", "]", NESTING - 2);
    assert!(
        read(&format!(
            "{{\"format\": 1, \"cluster\": {{\"odd\": {deepest}}}}}"
        ))
        .spec
        .to_json()
        .contains(&deepest)
    );
    assert_holds(
        &read(&tagged(&nested("string(", ")", NESTING - 1))),
        "cluster.tags.a: '1'",
    );
}

#[test]
fn yaml_aliases() {
    let levels: String = (1..40)
        .map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1))
        .collect();
    assert_refused(&format!("format: 1\na0: &a0 [lol]\n{levels}"), "Aliases");
    let deep: String = (1..200)
        .map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1))
        .collect();
    assert_refused(&format!("format: 1\na0: &a0 []\n{deep}"), "128 levels");
}

#[test]
fn variables_that_double() {
    assert_refused(&chain(60, "text", "[concat(@, @)]"), "MB");
    assert_refused(&chain(60, "text", "[createArray(@, @)]"), "MB");
    assert_refused(&chain(60, "[uniqueString('a')]", "[guid(@, @)]"), "MB");
    assert_refused(&chain(6, "aaaaaaaaaaaaaaaa", "[replace(@, 'a', @)]"), "MB");
    assert_refused(&tagged("padLeft('a', 9999999999)"), "MB");
}

#[test]
fn chains_and_circles() {
    assert_holds(&read(&chain(100, "end", "[@]")), "cluster.tags.a: end");
    assert_refused(&chain(5_000, "end", "[@]"), "levels");
    let recursive = r#"{ functions: [{ namespace: a, members: { b: { output: { value: "[a.b()]" } } } }], cluster.tags.a: "[a.b()]" }"#;
    assert_refused(&template(recursive), "levels");
    assert!(
        read(&chain(2, "[variables('v2')]", "[@]")).faults[0]
            .finding
            .message
            .contains("depends on itself")
    );
}

#[test]
fn loops() {
    assert_refused(
        &template("cluster.copy: { name: all, count: 2000000000 }"),
        "10000 turns",
    );
    let inner = "reduce(range(0, 10000), 0, lambda('a', 'b', 0))";
    assert_refused(
        &tagged(&format!(
            "reduce(range(0, 10000), 0, lambda('a', 'b', {inner}))"
        )),
        "template",
    );
    let many = "{ type: A.B/c, name: d, copy: { name: e, count: 800 } }";
    assert_refused(
        &template(&format!(
            "{{ resources.2: {many}, resources.2.resources: [{many}] }}"
        )),
        "10000 resources",
    );
}

#[test]
fn pools() {
    let with = |count: usize| {
        template(&format!(
            r#"{{ cluster.properties.agentPoolProfiles: null, cluster.properties.copy: [{{ name: agentPoolProfiles, count: {count},
            input: {{ name: "[concat('p', copyIndex('agentPoolProfiles'))]" }} }}] }}"#
        ))
    };
    assert_holds(&read(&with(ITEMS)), "nodePools.999.name: p999");
    assert_refused(&with(ITEMS + 1), "1000");
}
