//! One connection: each side's version, and then messages, each after its length in four bytes.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::{Event, Serial};
use crate::net::key::MachineId;
use crate::net::message::{MAX_FROM_GUEST, MAX_FROM_HOST, Message, VERSION};

/// How long the other side has to give its version, and to read the last words.
const GREETING: Duration = Duration::from_secs(10);
const PARTING: Duration = Duration::from_secs(2);
/// The most messages that wait to be dealt with, from one machine; and that wait to go to it.
const MAX_UNREAD: usize = 16;
const MAX_UNSENT: usize = 1024;

/// Which end of a connection this machine is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Host,
    Guest,
}

/// Carries messages until either side ends the connection.
pub(super) async fn carry(connection: Connection, end: End, events: Sender<Event>) {
    let (machine, serial) = (MachineId(connection.remote_id()), Serial(connection.stable_id()));
    let Ok(Ok((mut send, receive, version))) = timeout(GREETING, greet(&connection, end)).await
    else {
        return;
    };
    if version == VERSION {
        let (outlet, mut unsent) = mpsc::channel::<Vec<u8>>(MAX_UNSENT);
        let _ = events.send(Event::Linked(machine, serial, outlet));
        let limit = if end == End::Host { MAX_FROM_GUEST } else { MAX_FROM_HOST };
        let write = async {
            while let Some(bytes) = unsent.recv().await {
                send.write_all(&[&(bytes.len() as u32).to_be_bytes(), &bytes[..]].concat()).await?;
            }
            io::Result::Ok(())
        };
        tokio::select! {
            _ = write => {}
            _ = read(receive, limit, (machine, serial), &events) => {}
        }
        let _ = events.send(Event::Lost(machine, serial));
    } else {
        let _ = events.send(Event::OtherVersion(version));
    }
    let _ = send.finish();
    let _ = timeout(PARTING, send.stopped()).await;
    connection.close(0_u8.into(), b"");
}

async fn greet(connection: &Connection, end: End) -> io::Result<(SendStream, RecvStream, u32)> {
    let (mut send, mut receive) = match end {
        End::Host => connection.accept_bi().await?,
        End::Guest => connection.open_bi().await?,
    };
    send.write_u32(VERSION).await?;
    let version = receive.read_u32().await?;
    Ok((send, receive, version))
}

async fn read(
    mut stream: RecvStream,
    limit: usize,
    (machine, serial): (MachineId, Serial),
    events: &Sender<Event>,
) -> io::Result<()> {
    let room = Arc::new(Semaphore::new(MAX_UNREAD));
    loop {
        let permit = room.clone().acquire_owned().await.map_err(io::Error::other)?;
        let length = stream.read_u32().await? as usize;
        let message = if length > limit {
            Err(format!("a message of {length} bytes is over the limit of {limit}"))
        } else {
            let mut bytes = vec![0; length];
            AsyncReadExt::read_exact(&mut stream, &mut bytes).await?;
            Message::decoded(&bytes)
        };
        let is_sound = message.is_ok();
        let _ = events.send(Event::Heard(machine, serial, Box::new(message), permit));
        if !is_sound {
            // Nothing more is read, and the protocol will hang up once it has said why.
            return std::future::pending().await;
        }
    }
}
