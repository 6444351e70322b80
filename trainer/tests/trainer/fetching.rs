use std::io::{self, Cursor, Write};
use std::sync::Arc;
use std::thread;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tiny_http::{Response, Server};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::Sandbox;

const MEMBERS: [(&str, &str); 3] = [
    ("top/b.txt", "Hard\r\n  wrapped.\r\n\r\nNext.\r\n"),
    ("top/a.txt", "First."),
    (
        "top/chat.json",
        r#"[{"turns": [{"said": "Hi."}, {"said": "Bye.", "id": "7"}]}]"#,
    ),
];

fn file(url: &str) -> Option<Vec<u8>> {
    match url {
        "/table.tsv" => Some(b"Go.\tVa !\n".to_vec()),
        "/all.zip" => {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, content) in MEMBERS {
                zip.start_file(name, SimpleFileOptions::default()).unwrap();
                zip.write_all(content.as_bytes()).unwrap();
            }
            Some(zip.finish().unwrap().into_inner())
        }
        "/all.tar.gz" => {
            let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Default::default()));
            for (name, content) in MEMBERS {
                let mut header = tar::Header::new_gnu();
                header.set_size(content.len() as u64);
                tar.append_data(&mut header, name, content.as_bytes())
                    .unwrap();
            }
            Some(tar.into_inner().unwrap().finish().unwrap())
        }
        _ => None,
    }
}

/// Writes `list.toml` for files on a local server, and runs `test` while that serves.
fn with_list(corpora: &[(&str, &str)], test: impl FnOnce(&Sandbox)) {
    let (sandbox, server) = (
        Sandbox::new(),
        Arc::new(Server::http("127.0.0.1:0").unwrap()),
    );
    let entry = |(name, wanted): &(&str, &str)| {
        format!(
            "[[corpus]]\nurl = 'http://{}/{name}'\nlicence = 'CC0'\nfiles = [{{ {wanted} }}]\n",
            server.server_addr()
        )
    };
    sandbox.write("list.toml", corpora.iter().map(entry).collect::<String>());
    let serving = Arc::clone(&server);
    thread::spawn(move || {
        for request in serving.incoming_requests() {
            let response = file(request.url()).map_or(
                Response::from_data([]).with_status_code(404),
                Response::from_data,
            );
            request.respond(response).unwrap();
        }
    });
    test(&sandbox);
    server.unblock();
}

#[test]
fn text_is_taken_from_each_kind_of_download_once() {
    let corpora = [
        ("table.tsv", "path = 'table.txt.gz', take = 'first-column'"),
        (
            "all.zip",
            "path = 'prose/book.txt', members = '*.txt', take = 'paragraphs'",
        ),
        (
            "all.tar.gz",
            "path = 'chat.txt', members = '*.json', take = { field = 'said' }",
        ),
    ];
    with_list(&corpora, |sandbox| {
        sandbox.succeeds("fetch list.toml --out data");
        assert_eq!(
            io::read_to_string(GzDecoder::new(&sandbox.read("data/table.txt.gz")[..])).unwrap(),
            "Go.\n"
        );
        assert_eq!(
            sandbox.read("data/prose/book.txt"),
            b"First.\nHard wrapped.\nNext.\n"
        );
        assert_eq!(sandbox.read("data/chat.txt"), b"Hi.\nBye.\n");
        assert_eq!(sandbox.succeeds("fetch list.toml --out data"), "");
    });
}

#[test]
fn a_failure_is_named_and_does_not_stop_the_rest() {
    let corpora = [
        ("gone.txt", "path = 'gone.txt'"),
        ("all.zip", "path = 'none.txt', members = '*.md'"),
        ("table.tsv", "path = '../outside.txt'"),
        ("table.tsv", "path = 'table.txt'"),
    ];
    with_list(&corpora, |sandbox| {
        for cause in [
            "404",
            "no text was found",
            "outside the data folder",
            "3 of 4 corpora",
        ] {
            sandbox.fails("fetch list.toml --out data", cause);
        }
        assert!(sandbox.path("data/table.txt").exists() && !sandbox.path("data/none.txt").exists());
    });
}
