//! Where a level stands among those of its job.

use super::DiskStore;
use crate::large::archive::{Kind, Label};
use crate::packed::Direction::Forward;
use crate::run::Stage;

impl DiskStore<'_> {
    pub(super) fn announce(&self, Label(kind, pegs): Label) {
        let (route, top) = (self.route, self.route.end(Forward));
        let (stage, (done, total)) = match kind {
            Kind::Reachable => (Stage::Sieving, (top - pegs, top + 1)),
            Kind::Sieved(direction) | Kind::Listed(direction) => {
                let steps = |&Label(kind, pegs): &Label| match kind {
                    Kind::Sieved(way) | Kind::Listed(way) if way != direction => {
                        route.end(way).abs_diff(pegs)
                    }
                    _ => 0,
                };
                let from_other_end = self.made.iter().map(steps).max().unwrap_or(0);
                (Stage::Sieving, (route.end(direction).abs_diff(pegs) + from_other_end, route.steps() + 1))
            }
            Kind::Winning => (Stage::Narrowing, route.outward_progress(pegs)),
            Kind::WaysAcross => (Stage::Counting, route.inward_progress(Forward, pegs)),
            Kind::Ways(direction) => (Stage::Counting, route.inward_progress(direction, pegs)),
        };
        self.space().run.report_level(stage, done, total, Some(pegs));
    }
}
