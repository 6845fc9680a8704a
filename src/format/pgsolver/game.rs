//! Reading a whole game: the fast path wherever it applies, and the general path between.

use super::fast::FastPath;
use super::feed::QueueCloser;
use super::frame::Frame;
use super::record;
use super::scanner::{PlacedNumber, Scanner};
use super::tokens::Keyword;
use crate::Game;
use crate::format::Problem;
use crate::format::diagnostic::{ParseFailure, ProblemAt};
use crate::format::draft::Draft;
use crate::format::options::ReadOptions;
use crate::format::source::{CHUNK_BYTES, Chunks, OpenInput};

/// After this many records the ids are checked once, to stop a stream that repeats itself.
const EARLY_CHECK: usize = 1 << 16;

/// The label with which Knor marks the start. It writes no `start` line.
const INITIAL: &[u8] = b"initial";

/// The records of a text, as far as they could be read.
pub(in crate::format) struct GameRecords {
    outcome: Result<(), ParseFailure>,
    frame: Frame,
    draft: Draft,
    dead_end: Option<PlacedNumber>,
}

impl GameRecords {
    pub fn read(chunks: Chunks<'_>, options: &ReadOptions) -> Result<Self, ParseFailure> {
        let mut scanner = Scanner::new(chunks);
        let frame = Frame::open(&mut scanner, Keyword::Parity)?;
        let mut parser = GameParser::new(scanner, frame);
        let outcome = parser.read_all(options);
        Ok(Self { outcome, frame: parser.frame, draft: parser.draft, dead_end: parser.dead_end })
    }

    /// The game and its warnings. `source` is read again only to find the place of an error.
    pub fn into_game(
        self,
        source: &mut OpenInput<'_>,
        options: &ReadOptions,
    ) -> Result<(Game, Vec<ProblemAt>), ParseFailure> {
        let Self { outcome, frame, draft, dead_end } = self;
        let dead_ends = draft.dead_end_count() as u64;
        let may_mark_start = frame.start.is_none() && draft.has_labels();
        let game = match outcome {
            Ok(()) => draft.into_game(frame.start.map(|start| start.value), options.convention),
            // An id that is repeated above the failure is the first fault, and is reported instead.
            Err(failure) => Err(Problem::RepeatedId(draft.repeated_id().ok_or(failure)?)),
        };
        let game = game.map_err(|problem| trace(problem, &frame, source))?;
        let highest = game.vertices().next_back().map_or(0, |last| game.id(last));
        let mut warnings = frame.warnings(highest, game.vertex_count());
        let warn =
            |id: PlacedNumber| Problem::DeadEnd { id: id.value, count: dead_ends }.at(id.offset);
        warnings.extend(dead_end.map(warn));
        warnings.extend(may_mark_start.then(|| initial_elsewhere(&game)).flatten());
        Ok((game, warnings))
    }
}

/// The warning for a game in which a vertex is labelled as the start, and the start is not.
fn initial_elsewhere(game: &Game) -> Option<ProblemAt> {
    let is_initial = |vertex: &_| game.label_bytes(*vertex) == Some(INITIAL);
    if is_initial(&game.start()) {
        return None;
    }
    let initial = game.id(game.vertices().find(is_initial)?);
    Some(Problem::InitialIsNotStart { initial, start: game.id(game.start()) }.anywhere())
}

struct GameParser<'a> {
    scanner: Scanner<'a>,
    frame: Frame,
    draft: Draft,
    fast: FastPath,
    label: Vec<u8>,
    /// The id of the first record without successors.
    dead_end: Option<PlacedNumber>,
    ids_are_checked: bool,
}

impl<'a> GameParser<'a> {
    fn new(scanner: Scanner<'a>, frame: Frame) -> Self {
        let (draft, fast, label) = Default::default();
        Self { scanner, frame, draft, fast, label, dead_end: None, ids_are_checked: false }
    }

    fn read_all(&mut self, options: &ReadOptions) -> Result<(), ParseFailure> {
        let (threads, parallel_from) = (&options.threads, options.parallel_from_bytes);
        let total = self.scanner.feed.chunks.total_bytes();
        let is_large = match total {
            Some(total) => {
                if self.read_up_to(options.chunk_bytes as u64 / 2)? {
                    return Ok(());
                }
                self.draft.records.reserve_for(total, self.scanner.offset());
                total >= parallel_from
            }
            None => !self.read_up_to(parallel_from)?,
        };
        let Some(pool) = is_large.then(|| threads.pool()).flatten() else {
            return self.read_up_to(u64::MAX).map(drop);
        };
        let queue = self.scanner.feed.share(threads.count());
        pool.in_place_scope(|scope| {
            let _closer = QueueCloser(&queue);
            for _ in 1..threads.count() {
                scope.spawn(|_| queue.help());
            }
            self.read_up_to(u64::MAX).map(drop)
        })
    }

    /// Reads records until it is past the offset `limit`. True if the text has ended.
    fn read_up_to(&mut self, limit: u64) -> Result<bool, ParseFailure> {
        let mut fast_stopped_at = None;
        while self.scanner.offset() < limit {
            if !self.frame.next_record(&mut self.scanner)? {
                return Ok(true);
            }
            if let Some(parsed) = self.scanner.take_parsed() {
                self.draft.records.append(parsed);
            } else if fast_stopped_at != Some(self.scanner.offset())
                && let length @ 1.. = self.fast.read(self.scanner.rest(), &mut self.draft.records)
            {
                self.scanner.advance(length);
                fast_stopped_at = Some(self.scanner.offset());
            } else {
                self.read_odd_record()?;
            }
            self.check().map_err(Problem::anywhere)?;
        }
        Ok(false)
    }

    fn read_odd_record(&mut self) -> Result<(), ParseFailure> {
        let Self { scanner, frame, draft, fast: FastPath { repeats, .. }, label, .. } = self;
        let mut listed = 0;
        let head = record::read(scanner, frame, label, |successor| {
            listed += 1;
            let added = draft.add_successor(successor.value, listed, repeats);
            added.map_err(|problem| problem.at(successor.offset).into())
        })?;
        if listed == 0 {
            self.dead_end.get_or_insert(head.id);
        }
        draft.end_record(head.id.value, head.priority, head.owner, label, repeats);
        Ok(())
    }

    fn check(&mut self) -> Result<(), Problem> {
        if !self.ids_are_checked && self.draft.records.len() >= EARLY_CHECK {
            self.ids_are_checked = true;
            self.draft.repeated_id().map_or(Ok(()), |id| Err(Problem::RepeatedId(id)))?;
        }
        self.draft.check_limits()
    }
}

/// Finds the place of a problem that only the whole game shows, by reading the text again.
fn trace(problem: Problem, frame: &Frame, source: &mut OpenInput<'_>) -> ProblemAt {
    let (offset, earlier) = match problem {
        Problem::UnknownStart(_) => (frame.start.map(|start| start.offset), None),
        Problem::UnknownSuccessor { successor, .. } => {
            let found = search(source, |_, mention| mention.is_some(), Some(successor));
            (found.ok().flatten(), None)
        }
        Problem::RepeatedId(repeated) => {
            let mut first = None;
            let is_second = |id: PlacedNumber, _| {
                id.value == repeated && *first.get_or_insert(id.offset) != id.offset
            };
            (search(source, is_second, None).ok().flatten(), first)
        }
        _ => (None, None),
    };
    ProblemAt { problem, offset, earlier: offset.and(earlier) }
}

/// The place of the first record that `is_wanted`, or of its mention of `successor`.
fn search(
    source: &mut OpenInput<'_>,
    mut is_wanted: impl FnMut(PlacedNumber, Option<u64>) -> bool,
    successor: Option<u64>,
) -> Result<Option<u64>, ParseFailure> {
    let mut scanner = Scanner::new(source.chunks(CHUNK_BYTES)?);
    let mut frame = Frame::open(&mut scanner, Keyword::Parity)?;
    let mut label = Vec::new();
    while frame.next_record(&mut scanner)? {
        let mut mention = None;
        let head = record::read(&mut scanner, &mut frame, &mut label, |number| {
            mention = mention.or((Some(number.value) == successor).then_some(number.offset));
            Ok(())
        })?;
        if is_wanted(head.id, mention) {
            return Ok(mention.or(Some(head.id.offset)));
        }
    }
    Ok(None)
}
