//! Who the cluster runs as, and who is granted what.

use super::prelude::*;

pub static RULES: &[Rule] = &[Rule::error("credential-twins", "aks/workload-identity-overview")
    .why("An identity finds a federated credential by its issuer and subject, so no two may share both.")
    .design(credential_twins)];

fn credential_twins(design: Node<Design>, report: &mut Report) -> Read<()> {
    for identity in design.rows(design::IDENTITIES)? {
        let mut seen = Vec::new();
        for row in identity.rows(identity::CREDENTIALS)? {
            let Some(subject) = row.get(credential::SUBJECT)? else {
                continue;
            };
            let pair = (subject, row.get(credential::ISSUER)?);
            if seen.contains(&pair) {
                let message = format!(
                    "Identity {} already trusts {subject} from this issuer.",
                    identity.name()
                );
                report
                    .at(row.at(credential::SUBJECT), &message)
                    .fix("Remove this credential", Edit::Remove(row.path()));
            }
            seen.push(pair);
        }
    }
    Ok(())
}
