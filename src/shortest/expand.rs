//! The inner loop: from a batch of positions to those that follow within a budget of moves.
//!
//! Which steps are legal and which are worth keeping is hard to predict. So each stage runs over the whole
//! batch, and keeps or drops its items without a branch.

use super::estimate::{Estimate, Forecast};
use super::level::{Entry, Level, PARTS, Way};
use super::toll::{Barrier, MOVE, Traveller};
use crate::board::{Board, Hole};
use crate::packed::{Direction, Images, Key, Outbox, Pegs, Rules, Steps, Vectors, dispatch};
use crate::prove::Weigher;
use crate::run::{Lease, Run, Work};
use crate::search::Scorer;

/// Four steps that a peg may have: the holes that each flips, and the pegs among those.
type Exits<const N: usize> = [[Pegs<N>; 4]; 2];

/// The steps of a board in one direction of time, as parts of moves.
pub(super) struct Chains<const N: usize> {
    pub(super) direction: Direction,
    pub(super) rules: Rules<N>,
    /// For each jump, where its peg stands before and after the step.
    pub(super) ends: Vec<[Hole; 2]>,
    /// By hole. On a lattice all are padded to one length.
    exits: Vec<Vec<Exits<N>>>,
    _lease: Lease,
}

impl<const N: usize> Chains<N> {
    pub(super) fn new(board: &Board, direction: Direction, run: &Run) -> Work<Self> {
        // The exits of a hole are padded by up to two fours, and are listed one by one before that.
        let fours = board.jumps().len() / 4 + 2 * board.hole_count();
        let lease = run.lease(fours * size_of::<Exits<N>>())?;
        let _listed = run.lease(2 * board.jumps().len() * size_of::<[Pegs<N>; 2]>())?;
        let (mut ends, mut exits) = (Vec::new(), vec![Vec::new(); board.hole_count()]);
        for jump in board.jumps() {
            let before = match direction {
                Direction::Forward => [jump.from, jump.to],
                Direction::Backward => [jump.to, jump.from],
            };
            exits[before[0].index()].push([Pegs::of(jump.holes()), direction.pegs_before(*jump).into()]);
            ends.push(before);
        }
        let most = exits.iter().map(Vec::len).max().unwrap_or(0).min(8);
        let in_fours = |exits: &Vec<[Pegs<N>; 2]>| {
            let exit = |index: usize| *exits.get(index).unwrap_or(&[Pegs::EMPTY, !Pegs::EMPTY]);
            let four = |four| [0, 1].map(|part| std::array::from_fn(|lane| exit(4 * four + lane)[part]));
            (0..exits.len().max(most).div_ceil(4)).map(four).collect()
        };
        let exits = exits.iter().map(in_fours).collect();
        Ok(Chains { direction, rules: Rules::new(board, run)?, ends, exits, _lease: lease })
    }

    /// The peg in `head`, if it can go on.
    #[inline(always)]
    fn head_if_open(&self, pegs: Pegs<N>, head: Hole) -> Pegs<N> {
        let any = |[holes, wanted]: &Exits<N>| {
            (0..4).fold(false, |any, lane| any | (pegs & holes[lane] == wanted[lane]))
        };
        let open = |exits| Pegs::one(head).only_if(any(exits));
        match &self.exits[head.index()][..] {
            [four] => open(four),
            [four, more] => open(four) | open(more),
            exits => exits.iter().fold(Pegs::EMPTY, |heads, four| heads | open(four)),
        }
    }
}

/// What holds for the making of one level.
pub(super) struct Expansion<'a, const N: usize> {
    pub(super) chains: &'a Chains<N>,
    pub(super) images: &'a Images<N>,
    pub(super) estimate: &'a Estimate<N>,
    pub(super) weigher: Weigher,
    pub(super) scorer: Option<&'a Scorer<N>>,
    pub(super) budget: usize,
    /// Whether the new level is the far end's first.
    pub(super) is_last: bool,
}

/// Drops some of those that follow from a batch.
type Check<'a> = &'a mut dyn FnMut(&mut Vec<Traveller>);

impl<const N: usize> Expansion<'_, N> {
    /// Pushes what follows from the `batches`, and passes the barrier if there is one.
    pub(super) fn fill(
        &self,
        batches: &[&[Entry<N>]],
        barrier: Option<&Barrier>,
        outbox: &mut Outbox<Entry<N>>,
        run: &Run,
    ) -> Work<()> {
        let mut admit = barrier.map(|barrier| |travellers: &mut _| barrier.admit(travellers));
        self.run(batches, admit.as_mut().map(|admit| admit as Check), outbox, run)
    }

    /// What would come to a barrier from these `parents`.
    pub(super) fn travellers(&self, parents: &[Entry<N>], run: &Run) -> Work<Vec<Traveller>> {
        let (batches, mut all) = (Vec::from_iter(Level::batches(parents)), Vec::new());
        self.run(&batches, Some(&mut |travellers| all.append(travellers)), &mut Outbox::new(1, run)?, run)?;
        Ok(all)
    }

    fn run(
        &self,
        batches: &[&[Entry<N>]],
        check: Option<Check>,
        outbox: &mut Outbox<Entry<N>>,
        run: &Run,
    ) -> Work<()> {
        dispatch!(Vectors::detect(), _ => self.run_inline(batches, check, outbox, run))
    }

    #[inline(always)]
    fn run_inline(
        &self,
        batches: &[&[Entry<N>]],
        mut check: Option<Check>,
        outbox: &mut Outbox<Entry<N>>,
        run: &Run,
    ) -> Work<()> {
        let Expansion { chains, images, estimate, weigher, .. } = self;
        let (direction, mut steps) = (chains.direction, Steps::default());
        let (mut forecasts, mut kept, mut lease) = (Vec::new(), Vec::new(), run.lease(0)?);
        let mut travellers = Vec::new();
        let room = batches.iter().map(|batch| batch.len()).max().unwrap_or(0);
        let (mut positions, mut movers) = (vec![Pegs::EMPTY; room], vec![!Pegs::EMPTY; room]);
        let mut margins = vec![Default::default(); room];
        let mut reflections = vec![images.of(Pegs::EMPTY); room];
        for batch in batches {
            outbox.check(run)?;
            for (parent, &(pegs, way)) in batch.iter().enumerate() {
                positions[parent] = pegs;
                if direction == Direction::Forward {
                    let allowed = self.budget.saturating_sub(way.moves.into());
                    movers[parent] = way.heads | estimate.openings(pegs, allowed);
                }
                margins[parent] = weigher.margins(pegs);
                reflections[parent] = images.of(pegs);
            }
            let steps = chains.rules.steps_of_many(&positions[..batch.len()], &movers, direction, &mut steps);

            if steps.len() > forecasts.capacity() {
                lease.resize(2 * steps.len() * size_of::<Forecast<N>>())?;
            }
            forecasts.resize(steps.len(), Forecast::new(Pegs::EMPTY, Pegs::EMPTY));
            for (forecast, &[parent, jump]) in forecasts.iter_mut().zip(steps) {
                let next = positions[usize::from(parent)] ^ chains.rules.flip(jump.into());
                let head = chains.ends[usize::from(jump)][1];
                *forecast = Forecast::new(next, chains.head_if_open(next, head));
            }
            if !self.is_last {
                estimate.complete(&mut forecasts);
            }

            kept.resize(steps.len(), (0, 0, 0));
            let mut count = 0;
            for (step, (forecast, &[parent, jump])) in forecasts.iter().zip(steps).enumerate() {
                let (parent, jump) = (usize::from(parent), usize::from(jump));
                let way = &batch[parent].1;
                let moves = way.moves + u16::from(!way.heads.has(chains.ends[jump][0]));
                let passes = weigher.passes_after(&margins[parent], jump, direction);
                kept[count] = (step as u32, moves, 0);
                count += usize::from(passes & (usize::from(moves + forecast.moves) <= self.budget));
            }

            if let Some(check) = &mut check {
                travellers.clear();
                for &(step, moves, _) in &kept[..count] {
                    let (forecast, [_, jump]) = (&forecasts[step as usize], steps[step as usize]);
                    let head = (forecast.head != Pegs::EMPTY).then_some(chains.ends[usize::from(jump)][1]);
                    travellers.push(Traveller::new(forecast.pegs, head, moves, step));
                }
                check(&mut travellers);
                count = travellers.len();
                for (kept, traveller) in kept.iter_mut().zip(&travellers) {
                    let total = traveller.total * i32::from(PARTS) / MOVE;
                    *kept = (traveller.number, traveller.moves, total as u16);
                }
            }

            for &(step, moves, total) in &kept[..count] {
                let (forecast, [parent, jump]) =
                    (&forecasts[step as usize], steps[step as usize].map(usize::from));
                let (least, heads) =
                    images.least_carrying(&reflections[parent], jump, forecast.pegs, chains.ends[jump][1]);
                let heads = heads.only_if(forecast.head != Pegs::EMPTY);
                let (pegs, way) = &batch[parent];
                let score =
                    self.scorer.map_or(0, |scorer| way.score.saturating_add(scorer.gain(*pegs, jump)));
                let total = total.max(PARTS * (moves + forecast.moves));
                outbox.push_hashed(least.hash(), (least, Way { moves, total, score, heads }));
            }
        }
        Ok(())
    }
}
