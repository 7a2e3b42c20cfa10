//! Azure resource IDs.

/// Stands in an ID for the subscription that the design is deployed to.
pub const THIS_SUBSCRIPTION: &str = "{subscription}";
/// Stands in an ID for the resource group that the design is deployed to.
pub const THIS_GROUP: &str = "{resourceGroup}";

/// The ID of a subscription, a resource group or a resource. Azure ignores letter case in all of it.
#[derive(Clone, Copy, Debug)]
pub struct ResourceId<'a> {
    pub subscription: &'a str,
    pub group: Option<&'a str>,
    /// What follows `providers/`: the namespace, then types and names by turns. May be empty.
    pub resource: &'a str,
    text: &'a str,
}

impl<'a> ResourceId<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.strip_suffix('/').unwrap_or(text);
        let (subscription, rest) = named(text, "/subscriptions/")?;
        let (group, rest) = match named(rest, "/resourceGroups/") {
            Some((group, rest)) => (Some(group), rest),
            None => (None, rest),
        };
        let resource = if rest.is_empty() {
            rest
        } else {
            after(rest, "/providers/")?
        };
        let segments = resource.split('/').count();
        let is_whole =
            segments >= 3 && segments % 2 == 1 && !resource.split('/').any(str::is_empty);
        (rest.is_empty() || is_whole).then_some(Self {
            subscription,
            group,
            resource,
            text,
        })
    }

    pub fn as_str(&self) -> &'a str {
        self.text
    }

    /// The last segment.
    pub fn name(&self) -> &'a str {
        self.text.rsplit('/').next().unwrap_or_default()
    }

    /// Such as `Microsoft.Network/virtualNetworks/subnets`, in the ID's own letter case.
    pub fn resource_type(&self) -> String {
        self.type_segments().collect::<Vec<_>>().join("/")
    }

    pub fn is_a(&self, resource_type: &str) -> bool {
        let mut own = self.type_segments();
        let mut wanted = resource_type.split('/');
        wanted.all(|want| own.next().is_some_and(|own| own.eq_ignore_ascii_case(want)))
            && own.next().is_none()
    }

    /// The resource that this one is a child of, such as a subnet's network.
    pub fn parent(&self) -> Option<Self> {
        Self::parse(self.text.rsplitn(3, '/').nth(2)?)
    }

    fn type_segments(&self) -> impl Iterator<Item = &'a str> {
        let segments = self.resource.split('/').enumerate();
        segments
            .filter(|(index, _)| *index == 0 || index % 2 == 1)
            .map(|(_, segment)| segment)
    }
}

impl PartialEq for ResourceId<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text.eq_ignore_ascii_case(other.text)
    }
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The segment that follows `prefix`, and the rest.
fn named<'a>(text: &'a str, prefix: &str) -> Option<(&'a str, &'a str)> {
    let text = after(text, prefix)?;
    let (name, rest) = text.split_at(text.find('/').unwrap_or(text.len()));
    (!name.is_empty()).then_some((name, rest))
}
