//! Crawls over TLS, with a self-signed certificate for `site.localhost` that guards nothing.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::*;

const CERTIFICATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tls/site.pem");

/// Puts TLS in front of `server`, and gives the origin.
fn secure(server: &Server) -> String {
    let chain = vec![CertificateDer::from_pem_file(CERTIFICATE).unwrap()];
    let key = PrivateKeyDer::from_pem_file(CERTIFICATE).unwrap();
    #[expect(deprecated, reason = "ring is the only provider")]
    let config = ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(chain, key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (front, back) = (listener.local_addr().unwrap().port(), server.port());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let tls = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
            std::thread::spawn(move || relay(BufReader::new(tls), back));
        }
    });
    format!("https://site.localhost:{front}")
}

/// Passes on each request over a connection of its own.
fn relay(mut client: BufReader<impl Read + Write>, port: u16) -> std::io::Result<()> {
    let mut head = String::new();
    while client.read_line(&mut head)? > 0 {
        if head.ends_with("\r\n\r\n") {
            let mut server = TcpStream::connect(("127.0.0.1", port))?;
            server.write_all(std::mem::take(&mut head).as_bytes())?;
            server.shutdown(std::net::Shutdown::Write)?;
            std::io::copy(&mut server, client.get_mut())?;
            client.get_mut().flush()?;
        }
    }
    Ok(())
}

#[test]
fn a_start_url_carries_on_at_its_https_twin_if_its_certificate_is_trusted() {
    let (it, twin) = (Crawl::new(), Crawl::new());
    let origin = secure(&twin.server);
    twin.page("/docs/", &["a", "/blog/"])
        .page("/docs/a", &[])
        .page("/blog/", &[]);
    it.start_at(&it.alias("site.localhost", "/docs/"), "", "")
        .reply("/docs/", Reply::redirect(&format!("{origin}/docs/")));
    it.run(&[]).exits(1).says("certificate");
    assert!(twin.server.take_requests().is_empty());

    Run::of(it.project.command(&BUILD).env("SSL_CERT_FILE", CERTIFICATE)).ok();
    assert_eq!(
        it.indexed(),
        ["/docs/", "/docs/a"].map(|path| format!("{origin}{path}"))
    );
}
