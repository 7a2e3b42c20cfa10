use aks_spec::{Edit, Editor, Path, Spec, Value};

use crate::support::{base, path, spec, yaml};

fn set(spec: &Spec, at: &str, value: impl Into<Value>) -> Edit {
    Edit::Set(path(spec.tree(), at), value.into())
}

fn remove(spec: &Spec, at: &str) -> Edit {
    Edit::Remove(path(spec.tree(), at))
}

fn read(spec: &Spec, at: &str) -> Option<Value> {
    spec.tree().at(&path(spec.tree(), at)).cloned()
}

#[test]
fn references_follow_a_rename() {
    let before = base();
    let after = before.with(&[set(&before, "subnets[nodes].name", "workers")]);
    assert_eq!(
        read(&after, "nodePools[work].vnetSubnetID"),
        Some(Value::reference("subnets/workers"))
    );
}

#[test]
fn references_stay_apart_while_two_items_share_a_name() {
    let start = spec("nodePools[work].podSubnetID: { ref: subnets/pods }");
    let mut now = start.clone();
    for name in ["pods", "", "pods2", "nodes"] {
        // Through a saved draft each time: nothing that tells them apart may live in memory alone.
        now = Spec::from_json(&now.with(&[set(&now, "subnets[0].name", name)]).to_json()).unwrap();
    }
    assert_eq!(now, start);
}

#[test]
fn removing_an_item_breaks_only_its_own_references() {
    let before = spec("nodePools[work].podSubnetID: { ref: subnets/pods }");
    let after = before.with(&[remove(&before, "subnets[nodes]")]);
    assert_eq!(
        after.tree().get("nodePools"),
        before.tree().get("nodePools")
    );
    assert!(after.item("subnets/nodes").is_none() && after.item("subnets/pods").is_some());
}

#[test]
fn a_renamed_parameter_is_followed_everywhere_but_in_tags() {
    let with_name = |name: &str| {
        spec(&format!(
            r#"
            parameters: [{{ name: {name} }}, {{ name: other, expression: "toLower(parameters('{name}'))" }}]
            subnets[nodes].name: {{ param: {name} }}
            nodePools: [{{ name: a, vnetSubnetID: {{ ref: subnets/${name} }} }}]
            network.tags: {{ param: old }}"#
        ))
    };
    let before = with_name("old");
    assert_eq!(
        before.with(&[set(&before, "parameters[0].name", "new")]),
        with_name("new")
    );
}

#[test]
fn a_dismissal_follows_its_pool() {
    let before = spec(
        "dismissed: [{ rule: r, path: 'nodePools[work].count', reason: 'nodePools[work] is fine' }]",
    );
    let after = before.with(&[set(&before, "nodePools[work].name", "apps")]);
    let expected =
        yaml("[{ rule: r, path: 'nodePools[apps].count', reason: 'nodePools[work] is fine' }]");
    assert_eq!(read(&after, "dismissed"), Some(expected));
}

#[test]
fn a_reset_removes_emptied_holders_but_not_rows() {
    let before = base();
    let at = "nodePools[work].upgradeSettings.maxSurge";
    let with_surge = before.with(&[set(&before, at, "10%")]);
    assert_eq!(with_surge.with(&[remove(&with_surge, at)]), before);

    let lone = spec("subnets: [{ name: a }]");
    assert_eq!(
        read(&lone.with(&[remove(&lone, "subnets[0].name")]), "subnets"),
        Some(yaml("[{}]"))
    );
}

#[test]
fn keystrokes_in_one_field_are_one_undo_step() {
    let mut editor = Editor::new(base(), None);
    for text in ["a", "ab", "abc"] {
        editor.type_in(Edit::Set(Path::of("cluster.name"), text.into()));
    }
    editor.type_in(Edit::Set(Path::of("location"), "uksouth".into()));
    editor.undo();
    assert_eq!(*editor.spec(), spec("cluster.name: abc"));
    editor.undo();
    assert_eq!(*editor.spec(), base());
    assert!(!editor.can_undo());
    editor.redo();
    assert_eq!(*editor.spec(), spec("cluster.name: abc"));
}

#[test]
fn no_undo_in_the_yaml_takes_back_white_space_alone() {
    let (mut editor, mut text) = (Editor::new(base(), None), String::from("a: 1"));
    for key in "\nb: 2\n  c: 3\n".chars() {
        let before = text.clone();
        text.push(key);
        let typed = Some(text.as_str().into());
        editor.type_yaml(
            aks_spec::YamlFile {
                typed,
                ..Default::default()
            },
            &before,
        );
    }
    editor.undo();
    assert_eq!(
        editor.yaml().unwrap().typed.as_deref(),
        Some("a: 1\nb: 2\n  ")
    );
    editor.undo();
    assert_eq!(editor.yaml(), None);
}

#[test]
fn edits_survive_the_trip_to_the_worker() {
    let at = Path::of("nodePools").index(2).key("1");
    for edit in [
        Edit::Set(at.clone(), "x".into()),
        Edit::Append(at.clone(), Value::Null),
        Edit::Remove(at),
    ] {
        let sent = Value::from_json(&edit.to_value().to_string()).unwrap();
        assert_eq!(Edit::from_value(&sent), Some(edit));
    }
}

#[test]
fn a_search_for_an_item_follows_edits_and_tells_namesakes_apart() {
    use aks_spec::{Edit, Path, Spec};
    let row = |spec: &Spec, label: &str| Some(spec.item(&format!("subnets/{label}"))?.path());
    let at = |index| Some(Path::of("subnets").index(index));
    let before = Spec::from_json(
        r#"{"format": 1, "subnets": [{"name": "a1"}, {"name": {"param": "a"}}, {}, {"name": "a"}, {"name": "a"}]}"#,
    )
    .unwrap();
    let found = ["a1", "$a", "2", "a", "a#2", "b"].map(|label| row(&before, label));
    assert_eq!(found, [at(0), at(1), at(2), at(3), at(4), None]);
    let after = before.with(&[Edit::Remove(Path::of("subnets").index(0))]);
    assert_eq!([row(&after, "a"), row(&before, "a")], [at(2), at(3)]);
    assert_eq!(after.label("subnets", 3), "a#2");
}

#[test]
fn a_change_of_baseline_is_an_undo_step() {
    let edited = spec("cluster.name: edited");
    let mut editor = Editor::new(edited.clone(), Some(base()));
    editor.set_baseline(Some(edited.clone()));
    editor.set_baseline(None);
    editor.undo();
    assert_eq!(editor.baseline(), Some(&edited));
    editor.undo();
    assert_eq!((editor.spec(), editor.baseline()), (&edited, Some(&base())));
}

#[test]
fn a_step_keeps_the_goal_along_with_what_is_edited_on_the_way() {
    let design = crate::support::spec;
    let wanted = design("{ cluster.kubernetesVersion: '1.36', 'nodePools[work].count': 5 }");
    let step = "cluster.kubernetesVersion: '1.35'\nnodePools[+]: { name: worktmp }";
    let mut editor = Editor::new(wanted.clone(), None);
    editor.take_step(Some(design(step)));
    assert_eq!(editor.wanted(), Some(wanted.clone()));
    editor.undo();
    assert_eq!((editor.spec(), editor.goal()), (&wanted, None));
    editor.redo();

    let kept = "cluster.tags.team: shop\nnodePools[work].maxPods: null\nsubnets[pods]: null\nnodePools[+2]: { name: more }";
    let outdone = "nodePools[work].count: 4\nnodePools[worktmp].count: 2";
    editor.replace(design(&[step, kept, outdone].join("\n")), None);
    editor.take_step(None);
    let expected = crate::support::patched(&wanted, &crate::support::yaml(kept));
    assert_eq!((editor.spec(), editor.goal()), (&expected, None));
}
