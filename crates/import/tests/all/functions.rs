//! The template functions, against the results that Resource Manager's documentation gives for such calls.

use aks_formats::expression::{parse, parse_safe};
use aks_spec::Value;

use super::{read, steps, template};

/// What an expression gives, as text, or the expression that the design keeps for it.
fn evaluate(expression: &str) -> String {
    let tag = Value::from(format!("[string({expression})]"));
    let imported = read(&template(&format!(
        "{{ cluster.tags.result: {tag}, parameters.open: {{ type: string }} }}"
    )));
    let spec = imported.spec.tree();
    let result = spec.at(&steps("cluster.tags.result")).unwrap();
    let kept = || {
        spec.at(&steps("parameters.0.expression"))
            .and_then(Value::scalar)
            .unwrap_or("?")
    };
    result.scalar().unwrap_or_else(kept).to_owned()
}

/// Each line is an expression, ` => ` and its result.
#[track_caller]
fn assert_results(table: &str) {
    for (expression, expected) in table
        .trim()
        .lines()
        .map(|line| line.trim().split_once(" => ").unwrap())
    {
        assert_eq!(evaluate(expression), expected, "{expression}");
    }
}

#[test]
fn strings() {
    assert_results(
        r#"
        Concat('it''s ', 3, ' ', true()) => it's 3 True
        format('{1}-{0}-{{x}}-{2:D3}', 'a', 'b', 7) => b-a-{x}-007
        join(split('a,b;c', createArray(',', ';')), '+') => a+b+c
        padLeft(12, 5, '0') => 00012
        replace('a-b-c', '-', '') => abc
        substring('héllo', 1, 3) => éll
        concat(take('abc', 2), skip('abc', -1), first('xy'), last('xy'), trim(' z ')) => ababcxyz
        createArray(startsWith('Abc', 'a'), endsWith('abC', 'c'), contains('Abc', 'a')) => [true,true,false]
        createArray(indexOf('abCab', 'c'), lastIndexOf('abCab', 'AB'), indexOf('a', 'z')) => [2,3,-1]
        concat(toUpper('a'), toLower('B')) => Ab
        uri('https://example.com/a/b.json', 'c.json') => https://example.com/a/c.json
        uriComponentToString(uriComponent('a b/c')) => a b/c
        uriComponent('a b/c') => a%20b%2Fc
        base64('one, two') => b25lLCB0d28=
        base64ToString(base64('é')) => é
        base64ToJson(base64('{''a'': 1}')).a => 1
        dataUriToString(dataUri('Hello')) => Hello
        json('{"a": [1.50]}').A => [1.50]
        "#,
    );
}

#[test]
fn arrays_and_objects() {
    assert_results(
        r#"
        union(createArray(1, 2), createArray(2, 3)) => [1,2,3]
        union(json('{"a":{"x":1},"b":[1]}'), json('{"A":{"y":2},"b":[2]}')) => {"a":{"x":1,"y":2},"b":[2]}
        shallowMerge(createArray(json('{"a":{"x":1}}'), json('{"a":{"y":2}}'))) => {"a":{"y":2}}
        intersection(createArray(1, 2, 3), createArray(3, 2)) => [2,3]
        intersection(json('{"a":1,"b":2}'), json('{"a":1,"b":3}')) => {"a":1}
        flatten(createArray(range(1, 2), array(5))) => [1,2,5]
        items(createObject('b', 1, 'a', 2)) => [{"key":"a","value":2},{"key":"b","value":1}]
        objectKeys(createObject('b', 1, 'a', 2)) => ["a","b"]
        createArray(length('ab'), length(createArray()), length(createObject('a', 1))) => [2,0,1]
        createArray(empty(''), empty(null()), empty(createArray(1))) => [true,true,false]
        coalesce(null(), tryGet(createObject('a', 1), 'b', 'c'), 'z') => z
        createArray(contains(createObject('A', 1), 'a'), contains(createArray(1), 2)) => [true,false]
        createArray(indexFromEnd(range(0, 3), 1), tryIndexFromEnd(range(0, 3), 9), indexOf(range(5, 3), 6)) => [2,null,1]
        equals(createObject('a', 1, 'b', 2), createObject('b', 2, 'a', 1)) => True
        "#,
    );
}

#[test]
fn lambdas() {
    assert_results(
        r#"
        map(range(1, 3), lambda('x', 'i', mul(lambdaVariables('x'), lambdaVariables('i')))) => [0,2,6]
        filter(range(1, 4), lambda('x', greater(lambdaVariables('x'), 2))) => [3,4]
        reduce(range(1, 4), 0, lambda('sum', 'x', add(lambdaVariables('sum'), lambdaVariables('x')))) => 10
        sort(createArray(3, 1, 2), lambda('a', 'b', less(lambdaVariables('a'), lambdaVariables('b')))) => [1,2,3]
        toObject(createArray('a'), lambda('x', lambdaVariables('x')), lambda('x', 1)) => {"a":1}
        groupBy(createArray('ab', 'b', 'ac'), lambda('x', first(lambdaVariables('x')))) => {"a":["ab","ac"],"b":["b"]}
        mapValues(createObject('a', 1), lambda('x', add(lambdaVariables('x'), 1))) => {"a":2}
        "#,
    );
}

#[test]
fn numbers_logic_and_ranges() {
    assert_results(
        r#"
        createArray(sub(1, 3), div(7, 2), mod(7, 2), min(4, 2), max(createArray(4, 2)), int('12'), float('1.5')) => [-2,3,1,2,4,12,1.5]
        createArray(lessOrEquals(1, 1), greaterOrEquals(1, 2), less('A', 'a'), bool('TRUE'), bool(0)) => [true,false,false,true,false]
        if(and(true(), not(false())), 'yes', div(1, 0)) => yes
        cidrSubnet('10.144.0.0/20', 24, 3) => 10.144.3.0/24
        cidrSubnet('fdad:3236:5555::/48', 52, 1) => fdad:3236:5555:1000::/52
        cidrHost('10.144.3.0/24', 0) => 10.144.3.1
        parseCidr('10.144.0.0/20') => {"network":"10.144.0.0","netmask":"255.255.240.0","broadcast":"10.144.15.255","firstUsable":"10.144.0.1","lastUsable":"10.144.15.254","cidr":20}
        "#,
    );
}

#[test]
fn resource_ids() {
    assert_results(
        "
        resourceId('s', 'g', 'A.B/c/d', 'e', 'f') => /subscriptions/s/resourceGroups/g/providers/A.B/c/e/d/f
        subscriptionResourceId('s', 'A.B/c', 'd') => /subscriptions/s/providers/A.B/c/d
        tenantResourceId('A.B/c', 'd') => /providers/A.B/c/d
        extensionResourceId('/subscriptions/s', 'A.B/c', 'd') => /subscriptions/s/providers/A.B/c/d
        split(resourceId('A.B/c', 'd'), '/')[8] => d
        reference('vnet').addressSpace.addressPrefixes[0] => 10.224.0.0/12
        reference('vnet', '2024-05-01', 'Full').location => westeurope
        ",
    );
}

#[test]
fn an_unknown_value_stays_where_it_is() {
    assert_results(
        "
        union(createObject('a', reference('elsewhere').x), createObject('b', 2)).b => 2
        or(empty(parameters('open')), true()) => True
        if(empty(parameters('open')), createObject('a', 1, 'b', 2), createObject('a', 1, 'b', 3)).a => 1
        empty(concat('a', parameters('open'))) => False
        format('aks-{0}', uniqueString(resourceGroup().id)) => concat('aks-', uniqueString(resourceGroup().id))
        listKeys('store', '2024-01-01').key1 => ?
        ",
    );
}

#[test]
fn a_printed_expression_reads_back() {
    let text = "concat('a''b', f.g(-1)['x y'].z, split('a', ',')[0])";
    assert_eq!(parse(text).unwrap().to_string(), text);
    assert_eq!(
        parse(" CONCAT (\n'a' , 1 ) ").unwrap().to_string(),
        "CONCAT('a', 1)"
    );
    for broken in [
        "",
        "f(",
        "f('a)",
        "f(1 2)",
        "f(1,)",
        "f())",
        "'a'.b",
        "f(99999999999999999999)",
    ] {
        assert!(parse(broken).is_err(), "{broken}");
    }
}

#[test]
fn a_design_holds_only_expressions_that_compute_names() {
    assert_eq!(
        parse_safe("TOLOWER(resourcegroup().LOCATION)")
            .unwrap()
            .to_string(),
        "toLower(resourceGroup().location)"
    );
    for unsafe_one in [
        "listKeys('a', 'b')",
        "concat(reference('a').b)",
        "variables('a')",
        "deployment().properties",
        "take('a')",
    ] {
        assert!(parse_safe(unsafe_one).is_err(), "{unsafe_one}");
    }
}
