//! A ruling whose report is the record itself.

use super::ruling::Counted;
use super::ruling::{Report, Ruling};
use crate::model::picture::Picture;
use crate::model::status::Status;
use crate::model::summary::Summary;

/// `ruling` decides whether the record is clean.
pub(super) struct Converted<'a, R> {
    pub(super) ruling: Box<dyn Ruling + 'a>,
    pub(super) record: R,
}

impl<R> Counted for Converted<'_, R> {
    fn count(&self, summary: &mut Summary) {
        #[cfg(not(feature = "slim"))]
        self.ruling.count(summary);
    }
}

impl<R: Report + Clone + Sync> Ruling for Converted<'_, R> {
    fn status(&self) -> Status {
        self.ruling.status()
    }

    fn report(&self) -> Box<dyn Report> {
        Box::new(self.record.clone())
    }

    fn account(&self) -> Vec<String> {
        self.ruling.account()
    }

    fn picture(&self) -> Picture {
        self.ruling.picture()
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(Converted { ruling: self.ruling.detached(), record: self.record.clone() })
    }
}
