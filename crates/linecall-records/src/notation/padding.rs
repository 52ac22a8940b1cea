//! The value that fills a list after its last move.

use crate::model::game_options::BoardOptions;
use crate::model::layout::Pad;
use crate::model::problem::{Code, Result};
use crate::model::record::BoardRecord;
use crate::model::remedy::Change;
use crate::model::spelling::is_missing;
use crate::syntax::value::{Kind, Value};

pub(crate) fn unpadded<'s, 'a>(values: &'s [Value<'a>], pad: Option<Pad>) -> &'s [Value<'a>] {
    let is_padding = |value: &&Value<'_>| match pad {
        None => false,
        Some(Pad::Number(number)) if value.kind() == Kind::List => {
            value.each(Value::integer).is_ok_and(|halves| halves == [number; 2])
        }
        Some(Pad::Number(number)) => value.integer() == Ok(number),
        Some(Pad::Missing) => value.present().is_none_or(|value| is_missing(&value.text())),
    };
    &values[..values.len() - values.iter().rev().take_while(is_padding).count()]
}

impl BoardRecord {
    /// Drops the padding from moves that were just read.
    #[inline]
    pub(super) fn unpad(&mut self, options: &BoardOptions) -> Result<()> {
        let (Some(Pad::Number(pad)), Some(base)) =
            (options.pad, options.base.or(self.assumed_base))
        else {
            return Ok(());
        };
        let padding = pad.saturating_sub(base.into());
        if (0..self.game.rules.shape.columns() as i64).contains(&padding) {
            let problem = Code::Ambiguous.because(format!("the padding, {pad}, is also a column"));
            return Err(problem.suggesting([Change::set("base", 1 - base)]));
        }
        let moves = self.game.moves.get_or_insert_default();
        while moves.pop_if(|column| *column == padding).is_some() {}
        Ok(())
    }
}
