//! Ingesting a whole input, which may be a pipe that stays open for days.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use retick_codec::recording::Options;

use super::parse::Parsed;
use super::parser::{Parser, Unreadable};
use crate::limits::MAX_JSON_LINE_BYTES;
use crate::text::Lines;
use crate::{Error, IngestOptions, Ingested, Ingester, LineError};

const BUFFER_BYTES: usize = 64 << 10;
const QUEUED_BATCHES: usize = 4;
/// How often a waiting reader looks at the clock and for a request to stop.
const POLL: Duration = Duration::from_millis(100);
/// What has waited so long is made durable. After a request to stop, reading goes on no longer.
const PATIENCE: Duration = Duration::from_millis(500);

type Line = (u64, Result<Parsed, Unreadable>);

/// Lines, and what their reader has to say so far.
#[derive(Default)]
struct Batch {
    lines: Vec<Line>,
    replaced_line: Option<u64>,
    failure: Option<String>,
}

fn next_line(lines: &mut Lines<impl BufRead>, parser: &mut Parser) -> Option<Line> {
    let parsed = match lines.next_line().transpose()? {
        Ok(line) => parser.read(line),
        Err(LineError { cause, .. }) => Err(Unreadable { cause, tick: None }),
    };
    Some((lines.number(), parsed))
}

/// Makes a recording from JSON lines, as they arrive. Memory follows the world, not the input.
///
/// A bad line is no `Err`: the ticks before it are kept, and [`Ingested::bad_line`] names it.
/// `on_tick` is called after each tick is written. [`Ingester`] has more options.
pub fn ingest(
    input: impl BufRead,
    path: &Path,
    options: Options,
    mut on_tick: impl FnMut(),
) -> Result<Ingested, Error> {
    let options = IngestOptions {
        recording: options,
        ..IngestOptions::default()
    };
    let mut ingester = Ingester::create(path, options)?;
    let (mut lines, mut told) = (Lines::new(input, MAX_JSON_LINE_BYTES), 0);
    let mut tell =
        |ticks: u64| (std::mem::replace(&mut told, ticks)..ticks).for_each(|_| on_tick());
    while let Some(line) = next_line(&mut lines, &mut ingester.parser)
        && ingester.take_or_end(line)?
    {
        tell(ingester.ticks.added);
    }
    ingester.outcome.replaced_line = lines.first_replaced();
    let ingested = ingester.finish_input(lines.number())?;
    tell(ingested.ticks);
    Ok(ingested)
}

impl Ingester {
    /// Reads `input` until it ends, a bad line ends it or `stop` is set, and ends the recording.
    /// Every line is durable within a second of its tick's last.
    ///
    /// The input is read and parsed on a thread of its own, which ends with its next read.
    /// `observe` is called from time to time.
    #[expect(
        clippy::disallowed_methods,
        reason = "the clock says when to flush, and reaches no state"
    )]
    pub fn read(
        mut self,
        input: impl Read + Send + 'static,
        stop: &AtomicBool,
        mut observe: impl FnMut(&Ingested),
    ) -> Result<Ingested, Error> {
        let (sender, batches) = sync_channel(QUEUED_BATCHES);
        let parser = std::mem::take(&mut self.parser);
        let reader = std::thread::Builder::new().name("retick-lines".to_owned());
        let reader = reader.spawn(move || send_batches(input, parser, &sender));
        reader.map_err(Error::of_file(self.ticks.path()))?;
        let (mut unflushed_since, mut heard_at, mut stopped_at) = (None, Instant::now(), None);
        let (mut last_line, mut flushed_ticks) = (0, 0);
        'input: loop {
            if stop.load(Ordering::Relaxed)
                && stopped_at.get_or_insert_with(Instant::now).elapsed() > PATIENCE
            {
                break;
            }
            match batches.recv_timeout(POLL) {
                Ok(batch) => {
                    heard_at = Instant::now();
                    self.outcome.replaced_line = self.outcome.replaced_line.or(batch.replaced_line);
                    for line in batch.lines {
                        last_line = line.0;
                        if !self.take_or_end(line)? {
                            break 'input;
                        }
                    }
                    if let Some(cause) = batch.failure {
                        self.end_at(
                            LineError {
                                line: last_line + 1,
                                cause,
                            },
                            None,
                        );
                        break;
                    }
                }
                Err(RecvTimeoutError::Timeout) if stopped_at.is_none() => {
                    if heard_at.elapsed() >= PATIENCE {
                        self.end_tick()?;
                        self.flush()?;
                    }
                }
                Err(_) => break,
            }
            if self.ticks.added > flushed_ticks
                && unflushed_since.get_or_insert_with(Instant::now).elapsed() >= PATIENCE
            {
                self.flush()?;
                (unflushed_since, flushed_ticks) = (None, self.ticks.added);
            }
            observe(self.progress());
        }
        self.finish_input(last_line)
    }

    /// Returns whether the reading goes on.
    fn take_or_end(&mut self, (number, line): Line) -> Result<bool, Error> {
        let taken = self.take(line, number)?;
        Ok(taken
            .map_err(|(error, tick)| self.end_at(error, tick))
            .is_ok())
    }

    fn end_at(&mut self, error: LineError, tick: Option<u64>) {
        let current = self.ticks.current();
        if tick.is_some() && tick == current {
            self.ticks.abandon_open();
        }
        let last_written = self.ticks.written.as_ref().map(|world| world.tick());
        self.outcome.last_tick_is_doubtful =
            current.is_some() && (tick.is_none() || tick == last_written);
        self.outcome.bad_line = Some(error);
    }

    fn finish_input(self, last_line: u64) -> Result<Ingested, Error> {
        let mut ingested = self.finish()?;
        if ingested.world.is_none() {
            ingested.bad_line.get_or_insert_with(|| LineError {
                line: last_line.max(1),
                cause: "the input holds no change".to_owned(),
            });
        }
        Ok(ingested)
    }
}

/// An input that hands over the lines so far before each read, since that may wait for ever.
struct Handing<R, F>(R, F);

impl<R: Read, F: FnMut(Option<&io::Error>) -> bool> Read for Handing<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(input, hand_over) = self;
        if !hand_over(None) {
            return Ok(0);
        }
        match input.read(buffer) {
            // Unlike a bad line, this cannot be passed over.
            Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                hand_over(Some(&error));
                Ok(0)
            }
            read => read,
        }
    }
}

fn send_batches(input: impl Read, mut parser: Parser, sender: &SyncSender<Batch>) {
    let pending = RefCell::new(Batch::default());
    let hand_over = |failure: Option<&io::Error>| {
        let mut batch = pending.take();
        pending
            .borrow_mut()
            .lines
            .reserve(batch.lines.len() * 9 / 8);
        batch.failure = failure.map(ToString::to_string);
        (batch.lines.is_empty() && failure.is_none()) || sender.send(batch).is_ok()
    };
    let input = BufReader::with_capacity(BUFFER_BYTES, Handing(input, &hand_over));
    let mut lines = Lines::new(input, MAX_JSON_LINE_BYTES);
    while let Some(line) = next_line(&mut lines, &mut parser) {
        let mut batch = pending.borrow_mut();
        batch.lines.push(line);
        batch.replaced_line = lines.first_replaced();
    }
    hand_over(None);
}
