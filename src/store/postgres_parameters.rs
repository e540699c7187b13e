//! libpq's connection parameters, from a URL's query and from the `PG…` variables.
//!
//! sqlx passes over those that it does not know, so a request for safety would be dropped in
//! silence. Here each is either honoured or refused. No message shows a value, since that may be
//! a password.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use self::Support::{Driver, Hint, Only, Own, Refused};

#[derive(Clone, Copy)]
enum Support {
    /// sqlx reads it, as libpq does.
    Driver,
    /// We read it ourselves.
    Own,
    /// These values are honoured, most of them because they ask for what is done anyway.
    Only(&'static [&'static str]),
    /// It bears neither on safety nor on which database is reached, so a warning is enough.
    Hint,
    Refused,
}

const SSL_MODES: &[&str] = &["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
const TARGETS: &[&str] = &["any", "prefer-standby", "primary", "read-write"];

/// Each parameter's name in a URL, its variable if it has one, and what becomes of it.
const PARAMETERS: &[(&str, Option<&str>, Support)] = &[
    ("host", Some("PGHOST"), Driver),
    ("hostaddr", Some("PGHOSTADDR"), Driver),
    ("port", Some("PGPORT"), Driver),
    ("dbname", Some("PGDATABASE"), Driver),
    ("user", Some("PGUSER"), Driver),
    ("password", Some("PGPASSWORD"), Driver),
    ("options", Some("PGOPTIONS"), Driver),
    ("application_name", Some("PGAPPNAME"), Driver),
    ("sslcert", Some("PGSSLCERT"), Driver),
    ("sslkey", Some("PGSSLKEY"), Driver),
    ("statement-cache-capacity", None, Driver),
    ("sslrootcert", Some("PGSSLROOTCERT"), Own),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT"), Own),
    ("fallback_application_name", None, Own),
    ("sslmode", Some("PGSSLMODE"), Only(SSL_MODES)),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS"), Only(TARGETS)),
    ("channel_binding", Some("PGCHANNELBINDING"), Only(&["disable", "prefer"])),
    ("gssencmode", Some("PGGSSENCMODE"), Only(&["disable", "prefer"])),
    ("requiressl", Some("PGREQUIRESSL"), Only(&["0"])),
    ("sslcertmode", Some("PGSSLCERTMODE"), Only(&["allow"])),
    ("sslnegotiation", Some("PGSSLNEGOTIATION"), Only(&["postgres"])),
    ("sslsni", Some("PGSSLSNI"), Only(&["1"])),
    (
        "ssl_min_protocol_version",
        Some("PGSSLMINPROTOCOLVERSION"),
        Only(&["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION"), Only(&["TLSv1.3"])),
    ("min_protocol_version", Some("PGMINPROTOCOLVERSION"), Only(&["3.0"])),
    ("max_protocol_version", Some("PGMAXPROTOCOLVERSION"), Only(&["3.0", "3.2", "latest"])),
    ("client_encoding", Some("PGCLIENTENCODING"), Hint),
    ("gssdelegation", Some("PGGSSDELEGATION"), Hint),
    ("gsslib", Some("PGGSSLIB"), Hint),
    ("keepalives", None, Hint),
    ("keepalives_count", None, Hint),
    ("keepalives_idle", None, Hint),
    ("keepalives_interval", None, Hint),
    ("krbsrvname", Some("PGKRBSRVNAME"), Hint),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS"), Hint),
    ("sslcompression", Some("PGSSLCOMPRESSION"), Hint),
    ("tcp_user_timeout", None, Hint),
    ("passfile", None, Refused),
    ("replication", None, Refused),
    ("require_auth", Some("PGREQUIREAUTH"), Refused),
    ("requirepeer", Some("PGREQUIREPEER"), Refused),
    ("service", Some("PGSERVICE"), Refused),
    ("sslcrl", Some("PGSSLCRL"), Refused),
    ("sslcrldir", Some("PGSSLCRLDIR"), Refused),
    ("sslpassword", None, Refused),
];

pub(super) struct Parameters {
    values: BTreeMap<&'static str, String>,
    /// The part of the query that is sqlx's to read.
    pub driver_query: String,
}

impl Parameters {
    /// As in libpq, the query comes before the variables. An empty value counts as none.
    pub fn read(query: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut values = BTreeMap::new();
        let mut driver_query = form_urlencoded::Serializer::new(String::new());
        // With an unescaped `?` or `&` in a password, the rest of it looks like a parameter.
        let mut may_be_password = query.contains('@');
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let (known_as, value) = libpq_spelling(&name, &value);
            let Some(&(known_as, _, support)) = PARAMETERS.iter().find(|row| row.0 == known_as)
            else {
                ensure!(
                    !may_be_password,
                    "the URL has an unknown parameter, or a password that is not percent-encoded"
                );
                bail!("the URL has an unknown parameter, {name:?}");
            };
            may_be_password |= known_as.ends_with("password");
            if value.is_empty() {
                continue;
            }
            if matches!(support, Driver) {
                driver_query.append_pair(&name, value);
            }
            values.insert(known_as, value.to_owned());
        }

        for &(name, variable_name, support) in PARAMETERS {
            if let Some(value) = values.get(name) {
                support.check(name, value)?;
            } else if let Some(variable_name) = variable_name
                && let Some(value) = variable(variable_name).filter(|value| !value.is_empty())
            {
                support.check(variable_name, &value)?;
                values.insert(name, value);
            }
        }
        Ok(Self { values, driver_query: driver_query.finish() })
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }
}

/// Translates the spellings of sqlx and of JDBC.
fn libpq_spelling<'a>(name: &'a str, value: &'a str) -> (&'a str, &'a str) {
    match name {
        "ssl" if value == "true" => ("sslmode", "require"),
        "ssl-mode" => ("sslmode", value),
        "ssl-root-cert" | "ssl-ca" => ("sslrootcert", value),
        "ssl-cert" => ("sslcert", value),
        "ssl-key" => ("sslkey", value),
        _ if name.starts_with("options[") && name.ends_with(']') => ("options", value),
        _ => (name, value),
    }
}

impl Support {
    fn check(self, name: &str, value: &str) -> Result<()> {
        match self {
            Driver | Own => {}
            Only(honoured) => ensure!(
                honoured.iter().any(|one| one.eq_ignore_ascii_case(value)),
                "{name} is supported only as {}",
                honoured.join(" or ")
            ),
            Hint => tracing::warn!("the Postgres setting {name} has no effect"),
            Refused => bail!("{name} is not supported"),
        }
        Ok(())
    }
}
