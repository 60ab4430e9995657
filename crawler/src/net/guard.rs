//! Keeps links from leading into the network that the crawler runs in.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

/// Knows, for each host that was admitted, whether it may have a private address.
#[derive(Default)]
pub(crate) struct Guard(Mutex<HashMap<String, bool>>);

impl Guard {
    fn hosts(&self) -> MutexGuard<'_, HashMap<String, bool>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the host of a configured URL have any address.
    pub fn trust(&self, url: &Url) {
        let host = url.host_str().unwrap_or_default();
        self.hosts().insert(host.to_owned(), true);
    }

    /// Extends the trust in one host, if there is any, to its `www.` twin.
    pub fn trust_twin(&self, known: &Url, twin: &Url) {
        if self.hosts().get(known.host_str().unwrap_or_default()) == Some(&true) {
            self.trust(twin);
        }
    }

    /// Must pass before the first request to a host: the client's resolver is not asked about
    /// literal addresses, nor about hosts behind a proxy.
    pub async fn admit(&self, url: &Url) -> Result<(), Denial> {
        let host = url.host_str().unwrap_or_default();
        if self.hosts().get(host) == Some(&true) {
            return Ok(());
        }
        let addresses = match url.host() {
            Some(Host::Ipv4(address)) => vec![address.into()],
            Some(Host::Ipv6(address)) => vec![address.into()],
            // A proxy may know a name that is not known here, and for any address.
            _ => lookup(host).await.map_err(Denial::Unknown)?,
        };
        require_public(&addresses)?;
        // A refused host stays unknown, or a link to the proxy's name would shut the proxy out.
        self.hosts().entry(host.to_owned()).or_default();
        Ok(())
    }
}

/// Why no request may go to a host.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Denial {
    #[error("{0} is not a public address; to crawl this host, give it a start URL")]
    Private(IpAddr),
    #[error("cannot find the host ({0}); if only a proxy knows it, give it a start URL")]
    Unknown(io::Error),
}

/// Checks the addresses of each connection, since a name can resolve differently the next time.
pub(super) struct Resolver(pub Arc<Guard>);

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        // A name that was never admitted is the proxy's.
        let is_guarded = self.0.hosts().get(name.as_str()) == Some(&false);
        Box::pin(async move {
            let addresses = lookup(name.as_str()).await?;
            if is_guarded {
                require_public(&addresses)?;
            }
            let sockets = addresses.into_iter().map(|it| SocketAddr::new(it, 0));
            Ok(Box::new(sockets) as Addrs)
        })
    }
}

async fn lookup(name: &str) -> io::Result<Vec<IpAddr>> {
    if is_localhost(name) {
        return Ok(vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]);
    }
    let sockets = tokio::net::lookup_host((name, 0)).await?;
    Ok(sockets.map(|socket| socket.ip()).collect())
}

/// All names under `localhost` are loopback, whatever DNS says (RFC 6761, section 6.3).
fn is_localhost(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

pub(super) fn is_loopback(url: &Url) -> bool {
    url.host().is_some_and(|host| match host {
        Host::Domain(name) => is_localhost(name),
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    })
}

fn require_public(addresses: &[IpAddr]) -> Result<(), Denial> {
    match addresses.iter().find(|&&address| !is_public(address)) {
        Some(&address) => Err(Denial::Private(address)),
        None => Ok(()),
    }
}

fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => !matches!(
            address.octets(),
            [0 | 10 | 127 | 224.., ..]
                | [100, 64..=127, ..]
                | [169, 254, ..]
                | [172, 16..=31, ..]
                | [192, 168, ..]
                | [192, 0, 0, _]
                | [198, 18 | 19, ..]
        ),
        IpAddr::V6(address) => match address.segments() {
            // These carry an IPv4 address: mapped, NAT64 and 6to4.
            [0, 0, 0, 0, 0, 0xffff, high, low]
            | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
            | [0x2002, high, low, ..] => {
                is_public(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
            }
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_global_addresses_are_public() {
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.0.1 172.16.0.1 \
            172.31.255.255 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fc00::1 fd12::1 \
            fe80::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:c0a8:101::1";
        let public = "100.128.0.1 172.32.0.1 203.0.113.7 2001:db8::1 ::ffff:203.0.113.7 \
            64:ff9b::203.0.113.7";
        for (addresses, expected) in [(private, false), (public, true)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[tokio::test]
    async fn the_resolver_checks_a_name_again_at_each_connection() {
        let guard = Arc::new(Guard::default());
        let url = Url::parse("http://a.localhost/").unwrap();
        let resolve = || Resolver(guard.clone()).resolve("a.localhost".parse().unwrap());
        assert!(guard.admit(&url).await.is_err());
        // As if the name had first had a public address.
        guard.hosts().insert("a.localhost".into(), false);
        assert!(resolve().await.is_err());
        guard.trust(&url);
        assert!(guard.admit(&url).await.is_ok());
        assert!(resolve().await.is_ok());
    }
}
