//! The Connect X solver and its book, which are kept from call to call.

use std::cell::RefCell;
use std::sync::Arc;

use linecall::connect::{Book, RunLength, Shape, Solver};
use linecall_records::{Datum, Options, Task};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};

/// How deep the book for 7×6 goes.
const BOOK_PLIES: usize = 12;

thread_local! {
    static BOOK: RefCell<Option<Book>> = const { RefCell::new(None) };
    /// With the bytes of its table, and whether it has the book.
    static SOLVER: RefCell<Option<(usize, bool, Arc<Solver>)>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = addBook)]
pub fn add_book(bytes: Vec<u8>) -> Result<()> {
    let book = Book::from_bytes(bytes).map_err(|why| Failure::new("corrupt", why))?;
    if !book.is_for(Shape::STANDARD, RunLength::FOUR) {
        return Err(Failure::new("bad_field", "book: this is not one for 7×6 and X = 4"));
    }
    BOOK.set(Some(book));
    Ok(())
}

/// Whether the book would serve this record, and has yet to be loaded.
pub(crate) fn lacks_book(options: &Options, record: &Datum) -> bool {
    BOOK.with_borrow(Option::is_none)
        && options.last_position(record).is_some_and(|(rules, pieces)| {
            let is_early = pieces <= BOOK_PLIES || options.task == Task::ConnectReview;
            (rules.shape, rules.x) == (Shape::STANDARD, RunLength::FOUR) && is_early
        })
}

pub(crate) fn solver(memory: usize, wants_book: bool) -> Arc<Solver> {
    let has_book = wants_book && BOOK.with_borrow(Option::is_some);
    SOLVER.with_borrow_mut(|kept| {
        kept.take_if(|kept| (kept.0, kept.1) != (memory, has_book));
        let new = || {
            let book = BOOK.with_borrow(|book| book.as_ref().filter(|_| has_book).cloned());
            (memory, has_book, Arc::new(Solver::new().with_memory(memory).with_book(book)))
        };
        kept.get_or_insert_with(new).2.clone()
    })
}
