//! A connection to another process, as `timely` is shown it.
//!
//! `timely` panics when a connection breaks, and waits for ever on a machine that is gone. So the link adds
//! messages of its own, in the framing of `timely`: heartbeats, and a farewell that says why a process stops.
//! When the other side fails, falls silent or stops, the link raises the [`Alarm`] and shows `timely` an orderly end.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::networking::MessageHeader;

/// The version of what travels between processes.
pub(in crate::large) const PROTOCOL: u32 = 3;

const HEARTBEAT: Duration = Duration::from_secs(1);
/// A process that has been silent this long is lost.
const SILENCE: Duration = Duration::from_secs(15);
/// The most bytes to read at a time.
const GULP: usize = 64 << 10;

/// The header of a message of no length, which ends a stream of `timely`.
const END: MessageHeader =
    MessageHeader { channel: 0, source: 0, target_lower: 0, target_upper: 0, length: 0, seqno: 0 };
/// The channels of the link's own messages. `timely` numbers its channels from 0.
const BEAT: usize = u32::MAX as usize;
const FAREWELL: usize = BEAT - 1;

fn encode(header: MessageHeader, payload: &[u8]) -> Vec<u8> {
    let mut message = Vec::with_capacity(header.required_bytes());
    // A vector takes any write.
    let _ = header.write_to(&mut message);
    message.extend_from_slice(payload);
    message
}

/// It travels in the place of the sequence number, which `timely` only logs.
fn checksum(header: MessageHeader, payload: &[u8]) -> usize {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&encode(MessageHeader { seqno: 0, length: 0, ..header }, &[]));
    hasher.update(payload);
    hasher.finalize() as usize
}

/// The first message of `bytes`, if it is all there.
fn first_message(bytes: &[u8]) -> Option<(MessageHeader, &[u8])> {
    let header = MessageHeader::try_read(bytes)?;
    Some((header, bytes.get(header.header_bytes()..header.required_bytes())?))
}

/// The first loss of a process, which also cancels the work.
pub(super) struct Alarm {
    pub(super) cause: OnceLock<String>,
    pub(super) cancel: Arc<AtomicBool>,
    /// Once this process has stopped by itself, no loss is news.
    pub(super) is_off: AtomicBool,
}

pub(super) struct Wire {
    /// The process at the other end, in words.
    peer: String,
    socket: TcpStream,
    writing: Mutex<()>,
    alarm: Arc<Alarm>,
}

impl Wire {
    /// Starts the heartbeat, which ends with the connection.
    pub(super) fn new(peer: String, socket: TcpStream, alarm: &Arc<Alarm>) -> io::Result<Arc<Wire>> {
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(SILENCE))?;
        socket.set_write_timeout(Some(SILENCE))?;
        let wire = Arc::new(Wire { peer, socket, writing: Mutex::new(()), alarm: Arc::clone(alarm) });
        let beating = Arc::downgrade(&wire);
        std::thread::Builder::new().spawn(move || {
            while beating
                .upgrade()
                .is_some_and(|wire| wire.send(MessageHeader { channel: BEAT, ..END }, &[]).is_ok())
            {
                std::thread::sleep(HEARTBEAT);
            }
        })?;
        Ok(wire)
    }

    fn send(&self, header: MessageHeader, payload: &[u8]) -> io::Result<()> {
        let header = MessageHeader { length: payload.len(), seqno: checksum(header, payload), ..header };
        let _alone = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        (&self.socket).write_all(&encode(header, payload))
    }

    /// Tells the other side why this process stops, if it still listens, and hangs up.
    pub(super) fn hang_up(&self, reason: &str) {
        let _ = self.send(MessageHeader { channel: FAREWELL, ..END }, reason.as_bytes());
        let _ = self.socket.shutdown(Shutdown::Both);
    }

    fn raise(&self, cause: String) {
        if !self.alarm.is_off.load(Relaxed) {
            self.alarm.cause.get_or_init(|| format!("{} {cause}", self.peer));
            self.alarm.cancel.store(true, Relaxed);
        }
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// `timely` reads from one copy and writes to another. Either passes on whole messages only.
pub(super) struct Link {
    wire: Arc<Wire>,
    /// What has come from the socket, or is to go there, and is not yet dealt with.
    pending: Vec<u8>,
    /// The message that `timely` is reading.
    message: io::Cursor<Vec<u8>>,
    has_ended: bool,
}

impl Link {
    pub(super) fn new(wire: &Arc<Wire>) -> Link {
        Link { wire: Arc::clone(wire), pending: Vec::new(), message: io::Cursor::default(), has_ended: false }
    }

    /// The next message for `timely`, or why there will be none.
    fn receive(&mut self) -> Result<Vec<u8>, String> {
        // Counted from the last whole message, since after a damaged length the next never comes.
        let mut heard = Instant::now();
        loop {
            let Some((header, payload)) = first_message(&self.pending) else {
                let more = if heard.elapsed() > SILENCE {
                    Err(ErrorKind::TimedOut.into())
                } else {
                    self.read_more()
                };
                more.map_err(|error| format!("is lost: {}", loss(&error)))?;
                continue;
            };
            if header.seqno != checksum(header, payload) {
                return Err("is lost: its data was damaged on the way".into());
            } else if header.channel == FAREWELL {
                return Err(format!("has stopped: {}", String::from_utf8_lossy(payload)));
            }
            let rest = self.pending.split_off(header.required_bytes());
            let message = std::mem::replace(&mut self.pending, rest);
            if header.channel != BEAT {
                return Ok(message);
            }
            heard = Instant::now();
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut bytes = [0; GULP];
        match (&self.wire.socket).read(&mut bytes) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            count => self.pending.extend_from_slice(&bytes[..count?]),
        }
        Ok(())
    }
}

fn loss(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => {
            format!("it has been silent for {} s", SILENCE.as_secs())
        }
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => "it has hung up".into(),
        _ => error.to_string(),
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.message.position() == self.message.get_ref().len() as u64 && !self.has_ended {
            let message = self.receive().unwrap_or_else(|cause| {
                self.wire.raise(cause);
                encode(END, &[])
            });
            self.has_ended = message.len() == END.required_bytes();
            self.message = io::Cursor::new(message);
        }
        self.message.read(buffer)
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        let mut sent = 0;
        while let Some((header, payload)) = first_message(&self.pending[sent..]) {
            if self.wire.send(header, payload).is_err() {
                // The reader then comes to the farewell, if there was one, or else to the end.
                let _ = self.wire.socket.shutdown(Shutdown::Both);
            }
            sent += header.required_bytes();
        }
        self.pending.drain(..sent);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Link> {
        Ok(Link::new(&self.wire))
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// The end of the stream is a message of its own, and the socket closes with the last link.
    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    /// What `timely` reads of these bytes on the wire, and the cause of the alarm.
    fn receive(bytes: &[u8]) -> (Vec<u8>, String) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut sender = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        sender.write_all(bytes).and_then(|()| sender.shutdown(Shutdown::Write)).unwrap();
        let alarm = Arc::new(Alarm { cause: OnceLock::new(), cancel: Arc::default(), is_off: false.into() });
        let wire = Wire::new("it".into(), listener.accept().unwrap().0, &alarm).unwrap();
        let mut read = Vec::new();
        Link::new(&wire).read_to_end(&mut read).unwrap();
        (read, alarm.cause.get().unwrap().clone())
    }

    #[test]
    fn only_sound_messages_of_timely_get_through() {
        let sealed = |channel, payload: &[u8]| {
            let header = MessageHeader { channel, length: payload.len(), ..END };
            encode(MessageHeader { seqno: checksum(header, payload), ..header }, payload)
        };
        let (data, end) = (sealed(3, b"tiles"), encode(END, &[]));
        let heard = receive(&[sealed(BEAT, b""), data.clone(), sealed(FAREWELL, b"tired")].concat());
        assert_eq!(heard, ([&data[..], &end].concat(), "it has stopped: tired".into()));
        for place in 0..data.len() {
            let mut damaged = data.clone();
            damaged[place] ^= 1;
            let (read, cause) = receive(&damaged);
            assert!(read == end && cause.contains("is lost"), "byte {place}: {cause}");
        }
    }
}
