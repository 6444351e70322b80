//! Runs a server on standard input and output.

use std::io;

use lsp_server::Connection;

use crate::Server;

/// Serves until the editor says `exit` or goes away.
///
/// # Errors
/// If that happens without a `shutdown`, or the editor sends what is not a message.
pub fn serve_stdio(mut server: Server) -> io::Result<()> {
    let (connection, threads) = Connection::stdio();
    while !server.has_exited() {
        let received = match server.pause() {
            None => connection.receiver.recv().map_err(Into::into),
            Some(pause) => connection.receiver.recv_timeout(pause),
        };
        match received {
            Ok(message) => server.receive(message),
            Err(error) if error.is_timeout() => server.work(),
            Err(_) => break,
        }
        for message in server.take_messages() {
            let sent = connection.sender.send(message);
            sent.map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
    }
    drop(connection);
    // The library's own account quotes the message, and with it the user's text.
    threads.join().map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => io::Error::other("the editor sent a malformed message"),
        _ => error,
    })?;
    if server.has_shut_down() {
        Ok(())
    } else {
        Err(io::Error::other("the editor left without a shutdown"))
    }
}
