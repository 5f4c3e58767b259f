//! Holds answers back, so that a short file with a fault prints nothing but the refusal.

use classic_search::Result;
use std::io::{self, BufWriter, Read, StdinLock, StdoutLock, Take, Write};

/// A fault within this many bytes of input leaves nothing on stdout, unless the input was typed.
const SHORT_INPUT: u64 = 1 << 16;

/// Room for all the answers to so many bytes.
const ROOM: usize = 16 * SHORT_INPUT as usize;

pub type Input = Take<StdinLock<'static>>;
pub type Output = BufWriter<StdoutLock<'static>>;

/// Runs `answer` from stdin to stdout. It must flush the output whenever the input pauses.
pub fn held_back(answer: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> Result<()> {
    // The limit is never reached: what is left of it tells how much was read.
    let mut input = io::stdin().lock().take(u64::MAX);
    let mut output = BufWriter::with_capacity(ROOM, io::stdout().lock());
    let result = answer(&mut input, &mut output);
    if result.is_err() && u64::MAX - input.limit() <= SHORT_INPUT {
        let _unwritten = output.into_parts();
        return result;
    }
    result.and(Ok(output.flush()?))
}
