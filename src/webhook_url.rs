//! A webhook's URL, and the operator's list of the hosts that may be called.

use std::fmt::{self, Debug};
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::input::Invalid;

const LONGEST_URL: usize = 2000;

/// An HTTP or HTTPS URL. It may hold a password, so only its host is ever printed.
#[derive(Clone)]
pub(crate) struct WebhookUrl(Url);

impl FromStr for WebhookUrl {
    type Err = Invalid;

    fn from_str(written: &str) -> Result<Self, Invalid> {
        let url = (written.len() <= LONGEST_URL).then(|| Url::parse(written).ok()).flatten();
        url.filter(|url| matches!(url.scheme(), "http" | "https")).map(Self).ok_or_else(|| {
            let detail = format!(
                "a webhook is an http or https URL of up to {LONGEST_URL} bytes, on a host that \
                 the server's --webhook-hosts lists"
            );
            Invalid::new("invalid-value", detail)
        })
    }
}

impl Debug for WebhookUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.host())
    }
}

impl WebhookUrl {
    /// The name or address, and the port, such as `hooks.example.org:443`.
    pub fn host(&self) -> String {
        let port = self.0.port_or_known_default().expect("both schemes have a port");
        format!("{}:{port}", self.0.host_str().expect("both schemes have a host"))
    }

    pub fn path_and_query(&self) -> &str {
        &self.0[Position::BeforePath..Position::AfterQuery]
    }

    /// What one application's URLs have in common when each holds an id: the words of the path and
    /// the query that have no digit.
    pub fn pattern(&self) -> String {
        let words = self.path_and_query().split(['/', '?', '&', '=']);
        words
            .filter(|word| !word.contains(|c: char| c.is_ascii_digit()))
            .collect::<Vec<_>>()
            .join("/")
    }

    pub fn with_credentials(&self) -> &str {
        self.0.as_str()
    }

    pub fn without_credentials(&self) -> String {
        let mut url = self.0.clone();
        url.set_username("").and(url.set_password(None)).expect("it has a host");
        url.into()
    }

    /// The user and the password with a colon between, as for basic authentication.
    pub fn credentials(&self) -> Option<Vec<u8>> {
        let joined = format!("{}:{}", self.0.username(), self.0.password().unwrap_or_default());
        (joined != ":").then(|| percent_decode_str(&joined).collect())
    }
}

/// One entry of `--webhook-hosts`, as the hosts and ports that it stands for.
#[derive(Clone, Debug)]
pub(crate) struct ListedHost(Vec<String>);

impl FromStr for ListedHost {
    type Err = &'static str;

    /// Read as a URL would be, so that every spelling of a host is the same host.
    fn from_str(written: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str = "give a host with no scheme, path or wildcard, such as \
            hooks.example.org or 127.0.0.1:9000";
        let written = written.trim();
        // A variable that is set but empty lists nothing.
        if written.is_empty() {
            return Ok(Self(Vec::new()));
        }
        if written.contains(['/', '\\', '@', '?', '#', '*']) {
            return Err(SHAPE);
        }
        let under = |scheme| format!("{scheme}://{written}").parse().map_err(|_| SHAPE);
        let urls: [WebhookUrl; 2] = [under("http")?, under("https")?];
        Ok(Self(urls.iter().map(WebhookUrl::host).collect()))
    }
}

/// The hosts that this process may call, each spelled as by [`WebhookUrl::host`].
#[derive(Clone, Debug, Default)]
pub(crate) struct WebhookHosts(Vec<String>);

impl WebhookHosts {
    pub fn of(listed: &[ListedHost]) -> Self {
        let mut hosts: Vec<String> = listed.iter().flat_map(|entry| entry.0.clone()).collect();
        hosts.sort();
        hosts.dedup();
        Self(hosts)
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// Reads the `webhook` of a request, and refuses one that may not be called.
    pub fn admit(&self, written: &str) -> Result<WebhookUrl, Invalid> {
        let url: WebhookUrl = written.parse().map_err(|fault: Invalid| fault.at("/webhook"))?;
        if self.0.contains(&url.host()) {
            return Ok(url);
        }
        let detail = format!(
            "this server calls only the hosts that its operator lists in --webhook-hosts, and {} \
             is not one",
            url.host()
        );
        Err(Invalid::new("webhook-not-allowed", detail).at("/webhook"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hosts(list: &str) -> WebhookHosts {
        let listed: Vec<ListedHost> = list.split(',').map(|host| host.parse().unwrap()).collect();
        WebhookHosts::of(&listed)
    }

    #[test]
    fn only_a_listed_host_on_its_listed_port_is_admitted() {
        let hosts = hosts("Hooks.example.org, 127.0.0.1:9000,[::1]:80,");
        for url in [
            "https://hooks.example.org/done?x=1",
            "HTTP://HOOKS.example.org:80",
            "https://ada:secret@127.0.0.1:9000/",
            "http://[0:0::1]/",
        ] {
            assert!(hosts.admit(url).is_ok(), "{url}");
        }
        for url in [
            "",
            "hooks.example.org",
            "ftp://hooks.example.org/",
            "https://hooks.example.org:8443/",
            "https://a.hooks.example.org/",
            "https://hooks.example.org.example.net/",
            "https://hooks.example.org:secret@example.net/",
            "https://example.net\\@hooks.example.org/",
            "https://example.net#@hooks.example.org/",
            "http://127.0.0.1/",
            "https://[::1]/",
            &format!("https://hooks.example.org/{}", "a".repeat(LONGEST_URL)),
        ] {
            let Invalid { detail, .. } = hosts.admit(url).unwrap_err();
            assert!(detail.contains("--webhook-hosts") && !detail.contains("secret"), "{url}");
        }
    }

    #[test]
    fn an_entry_that_is_not_a_bare_host_is_refused() {
        for entry in ["https://example.org", "example.org/", "*.example.org", "a@b", "a:b", "a b"] {
            assert!(entry.parse::<ListedHost>().is_err(), "{entry}");
        }
    }

    #[test]
    fn urls_that_differ_only_in_ids_have_one_pattern() {
        let pattern = |path| format!("http://h{path}").parse::<WebhookUrl>().unwrap().pattern();
        assert_eq!(pattern("/orders/17/done?try=1"), pattern("/orders/3f-a0/done?try=2#x"));
        assert_ne!(pattern("/hook?app=shop"), pattern("/hook?app=blog"));
    }

    #[test]
    fn credentials_are_decoded_and_kept_out_of_what_is_printed() {
        let url: WebhookUrl = "https://ada:p%40ss@example.org/a?b".parse().unwrap();
        assert_eq!(url.credentials().unwrap(), b"ada:p@ss");
        assert_eq!(url.without_credentials(), "https://example.org/a?b");
        assert_eq!(format!("{url:?}"), "example.org:443");
    }
}
