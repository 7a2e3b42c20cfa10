//! The rules of the security groups that a design creates.

use super::*;
use crate::catalog::security_rule::*;

const PAGE: &str = "virtual-network/network-security-groups-overview";

const PORTS: Rule = Rule::error("security-rule-port", PAGE)
    .why("A port is *, a number up to 65535 or a span such as 80-90. Several go in the list, with no commas.")
    .code("SecurityRuleInvalidPortRange");
const ADDRESSES: Rule = Rule::error("security-rule-address", PAGE)
    .why("A service tag or * stands alone. A list holds addresses and ranges of one IP family, and none inside another. Other text that is no range on its own boundary draws a warning.")
    .code("SecurityRuleParameterContainsUnsupportedValue");
const PLATFORM_TAG: Rule = Rule::error("security-rule-allows-platform", "virtual-network/service-tags-overview")
    .why("Machines always reach Azure's DNS, metadata and licensing services. Their tags serve only to deny that.")
    .code("SecurityRuleInvalidAccessType");
const LONG_DESCRIPTION: Rule = Rule::error("security-rule-description-too-long", PAGE)
    .why("The description of a security rule has 140 characters at most.")
    .code("SecurityRuleDescriptionTooLong");

pub static RULES: &[Rule] = &[
    Rule::error("security-rule-unusable", PAGE)
        .why("A rule states its source, destination and both ports, each as one value or as a list. Two rules for one direction cannot share a priority.")
        .design(security_rules),
    PORTS.design(contents),
    ADDRESSES,
    PLATFORM_TAG,
    LONG_DESCRIPTION,
];

fn security_rules(design: Node<Design>, report: &mut Report) -> Read<()> {
    let pairs = [
        (SOURCE, SOURCES, Some(SOURCE_GROUPS)),
        (SOURCE_PORT, SOURCE_PORTS, None),
        (DESTINATION, DESTINATIONS, Some(DESTINATION_GROUPS)),
        (DESTINATION_PORT, DESTINATION_PORTS, None),
    ];
    for group in design.rows(design::SECURITY_GROUPS)? {
        let mut seen = Vec::new();
        for rule in group.rows(security_group::RULES)?.take(MOST_ROWS) {
            for (one, many, groups) in pairs {
                let has_groups = groups.is_some_and(|it| rule.has(it) != Ok(false));
                // A deployment may leave a parameter empty.
                let is_open = rule.get(one).is_err() || rule.list(many).is_err();
                if !has_groups && !is_open && rule.has(one)? == rule.has(many)? {
                    report
                        .at(
                            rule.at(one),
                            "Give this either as one value or as a list. * stands for any.",
                        )
                        .related(rule.at(many));
                    break;
                }
            }
            let Some(priority) = rule.get(PRIORITY)? else {
                continue;
            };
            let slot = if rule.is(DIRECTION, "Inbound")? {
                priority
            } else {
                -priority
            };
            if seen.contains(&slot) {
                report.at(
                    rule.at(PRIORITY),
                    &format!("Another rule for this direction has priority {priority}."),
                );
            }
            seen.push(slot);
        }
    }
    Ok(())
}

fn contents(design: Node<Design>, report: &mut Report) -> Read<()> {
    let mut skipped = plan::Skipped::default();
    for group in design.rows(design::SECURITY_GROUPS)? {
        for rule in group.rows(security_group::RULES)? {
            for check in [ports, addresses, platform_tag, description] {
                skipped.keep(check(rule, report));
            }
        }
    }
    skipped.result()
}

fn is_port(text: &str) -> bool {
    text.trim() == "*"
        || text
            .splitn(2, '-')
            .all(|end| end.trim().parse::<u16>().is_ok())
}

fn ports(rule: Node<SecurityRule>, report: &mut Report) -> Read<()> {
    for (one, many) in [
        (SOURCE_PORT, SOURCE_PORTS),
        (DESTINATION_PORT, DESTINATION_PORTS),
    ] {
        let mut refuse = |path, text| {
            let message = format!(
                "{text} is not a port, a span such as 80-90, or *. List several one by one."
            );
            report.under(&PORTS, path, &message);
        };
        if let Some(text) = rule.get(one)?.filter(|text| !is_port(text)) {
            refuse(rule.at(one), text);
        }
        if let Some(&(index, text)) = rule.list(many)?.iter().find(|(_, text)| !is_port(text)) {
            refuse(rule.at(many).index(index), text);
        }
    }
    Ok(())
}

fn addresses(rule: Node<SecurityRule>, report: &mut Report) -> Read<()> {
    for (one, many) in [(SOURCE, SOURCES), (DESTINATION, DESTINATIONS)] {
        if let Some(text) = rule.get(one)? {
            malformed(text, &|| rule.at(one), report);
        }
        let listed = rule.list(many)?;
        let (mut seen, mut is_ipv4) = (cidr::RangeSet::default(), None);
        for (position, &(index, text)) in listed.iter().enumerate() {
            let path = || rule.at(many).index(index);
            if malformed(text, &path, report) {
                break;
            }
            let Some(range) = range_or_address(text) else {
                let message = format!("{text} cannot be in a list. Give it as the single value.");
                let finding = report.under(&ADDRESSES, path(), &message);
                if listed.len() == 1 && !rule.has(one)? {
                    finding
                        .fix("Make it the single value", rule.set(one, text))
                        .and(rule.unset(many));
                }
                break;
            };
            // Terraform sends a repeated entry once.
            let other = seen
                .find(range)
                .map(|it| listed[it].1)
                .filter(|it| *it != text);
            let message = if *is_ipv4.get_or_insert(cidr::is_ipv4(range)) != cidr::is_ipv4(range) {
                "IPv4 and IPv6 addresses need a rule each.".into()
            } else if let Some(other) = other {
                format!("{text} overlaps {other}. Keep the wider one.")
            } else {
                seen.insert(range, position);
                continue;
            };
            report.under(&ADDRESSES, path(), &message);
            break;
        }
    }
    Ok(())
}

/// Reports text that is neither a tag, an address nor a range.
fn malformed(text: &str, path: &dyn Fn() -> Path, report: &mut Report) -> bool {
    let is_sound = text == "*"
        || is_service_tag(text)
        || range_or_address(text).is_some_and(|it| it == it.trunc());
    if !is_sound {
        let message =
            format!("{text} is not one address, or one range that starts on its own boundary.");
        report
            .under(&ADDRESSES, path(), &message)
            .severity(Severity::Warning);
    }
    !is_sound
}

fn platform_tag(rule: Node<SecurityRule>, report: &mut Report) -> Read<()> {
    if rule.is(
        DESTINATION,
        "AzurePlatformDNS|AzurePlatformIMDS|AzurePlatformLKM",
    )? && rule.is(ACCESS, "Allow")?
    {
        report
            .under(
                &PLATFORM_TAG,
                rule.at(DESTINATION),
                "This tag can only be denied. Its traffic is allowed without a rule.",
            )
            .related(rule.at(ACCESS))
            .fix("Remove the rule", Edit::Remove(rule.path()));
    }
    Ok(())
}

fn description(rule: Node<SecurityRule>, report: &mut Report) -> Read<()> {
    if rule
        .get(DESCRIPTION)?
        .is_some_and(|text| text.chars().count() > 140)
    {
        report.under(
            &LONG_DESCRIPTION,
            rule.at(DESCRIPTION),
            "Shorten the description to 140 characters.",
        );
    }
    Ok(())
}
