//! Reading a Postgres URL as libpq would, where sqlx would not.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::limits::CONNECTION_WAIT;
use super::postgres_parameters::Parameters;

pub(super) struct PostgresUrl {
    pub options: PgConnectOptions,
    pub connect_timeout: Duration,
    pub target: Target,
}

/// The servers that `target_session_attrs` accepts.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Any,
    Primary,
    ReadWrite,
}

impl PostgresUrl {
    pub fn read(url: &str) -> Result<Self> {
        // sqlx would drop all that follows it.
        ensure!(!url.contains('#'), "a # in the URL must be written as %23");
        let (address, query) = url.split_once('?').unwrap_or((url, ""));
        let variable = |name: &str| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
        let parameters = Parameters::read(query, variable)?;
        check_address(address, &parameters)?;

        let mut options: PgConnectOptions =
            format!("{address}?{}", parameters.driver_query).parse()?;
        ensure!(!options.get_host().contains(','), "only one host is supported");
        // sqlx would prefer any socket to the address, even one that it found by itself.
        if let Some(ip_address) = parameters.get("hostaddr") {
            ensure!(options.get_socket().is_none(), "hostaddr does not go with a Unix socket");
            if options.get_host().starts_with('/') {
                options = options.host(ip_address);
            }
        }
        if parameters.get("application_name").is_none() {
            let name = parameters.get("fallback_application_name").unwrap_or("solvery");
            options = options.application_name(name);
        }
        Ok(Self {
            options: with_tls(options, &parameters)?.disable_statement_logging(),
            connect_timeout: connect_timeout(&parameters)?,
            target: target(&parameters),
        })
    }
}

/// sqlx takes its default in the place of a variable that it cannot read.
fn check_address(address: &str, parameters: &Parameters) -> Result<()> {
    if let Some(ip_address) = parameters.get("hostaddr") {
        ip_address.parse::<IpAddr>().context("hostaddr or PGHOSTADDR is not one IP address")?;
    }
    let authority = address.split('/').nth(2).unwrap_or_default();
    let has_port = authority.rsplit(':').next().is_some_and(|last| last.parse::<u16>().is_ok());
    if !has_port && let Some(port) = parameters.get("port") {
        port.parse::<u16>().context("port or PGPORT is not one port")?;
    }
    Ok(())
}

fn connect_timeout(parameters: &Parameters) -> Result<Duration> {
    let Some(seconds) = parameters.get("connect_timeout") else { return Ok(CONNECTION_WAIT) };
    let seconds: i64 =
        seconds.parse().context("connect_timeout or PGCONNECT_TIMEOUT is not in whole seconds")?;
    Ok(if seconds > 0 { Duration::from_secs(seconds.unsigned_abs()) } else { Duration::MAX })
}

fn target(parameters: &Parameters) -> Target {
    match parameters.get("target_session_attrs").map(str::to_ascii_lowercase).as_deref() {
        Some("primary") => Target::Primary,
        Some("read-write") => Target::ReadWrite,
        _ => Target::Any,
    }
}

fn with_tls(options: PgConnectOptions, parameters: &Parameters) -> Result<PgConnectOptions> {
    use PgSslMode::{Allow, Disable, Prefer, Require, VerifyCa, VerifyFull};

    let asked: Option<PgSslMode> = parameters.get("sslmode").map(str::parse).transpose()?;
    let is_socket = options.get_socket().is_some() || options.get_host().starts_with('/');
    let named = parameters.get("sslrootcert");
    let default = default_root_file();

    let (mode, root) = match (asked, named.or(default.as_deref())) {
        // libpq never uses TLS on a Unix socket.
        _ if is_socket => (Disable, None),
        (None | Some(VerifyFull), Some("system")) => (VerifyFull, None),
        (Some(_), Some("system")) => bail!("sslrootcert=system needs sslmode=verify-full"),
        (Some(Disable), _) => (Disable, None),
        (None | Some(Allow | Prefer), _) if named.is_none() => (asked.unwrap_or(Prefer), None),
        (Some(VerifyFull), root) => (VerifyFull, root),
        (Some(VerifyCa), None) => bail!("sslmode=verify-ca needs sslrootcert"),
        // In the weaker modes, sqlx would not so much as open the file.
        (_, Some(root)) => (VerifyCa, Some(root)),
        (_, None) => (Require, None),
    };
    if matches!(mode, VerifyCa) {
        // sqlx has no way to leave the public authorities out.
        tracing::warn!(
            "a certificate that a public authority issued for any host is accepted from Postgres, \
             as well as those of sslrootcert; sslmode=verify-full checks the host too"
        );
    }
    let certificates = root.map(read_certificates).transpose()?.unwrap_or_default();
    Ok(options.ssl_mode(mode).ssl_root_cert_from_pem(certificates.into_bytes()))
}

/// The file that libpq uses if it is there.
fn default_root_file() -> Option<String> {
    let file = std::env::home_dir()?.join(".postgresql/root.crt");
    file.exists().then(|| file.to_string_lossy().into_owned())
}

/// As in sqlx, the certificates themselves may stand in the place of their file's name.
fn read_certificates(root: &str) -> Result<String> {
    const PEM: &str = "-----BEGIN CERTIFICATE-----";
    if root.contains(PEM) {
        return Ok(root.into());
    }
    let file = std::fs::read(root).context("cannot read the file of sslrootcert")?;
    let text = String::from_utf8_lossy(&file);
    ensure!(text.contains(PEM), "the file of sslrootcert has no certificate in PEM format");
    Ok(text.into_owned())
}
