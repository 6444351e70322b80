//! The trainer's only use of the network.

use anyhow::{Context, Result};
use ureq::tls::{RootCerts, TlsConfig};

/// Far above any corpus or encoder that we use.
const LARGEST_FILE: u64 = 4 << 30;

pub fn download(url: &str) -> Result<Vec<u8>> {
    eprintln!("downloading {url}");
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .build();
    let agent = ureq::config::Config::builder()
        .tls_config(tls)
        .build()
        .new_agent();
    let body = agent.get(url).call().and_then(|mut response| {
        response
            .body_mut()
            .with_config()
            .limit(LARGEST_FILE)
            .read_to_vec()
    });
    body.with_context(|| format!("cannot download {url}"))
}
