//! Measures a large puzzle with the sieve. The figures are those of [`explore`](super::explore), bit for bit.

use super::outlook::{FORESIGHT, Outlook};
use super::task::{Figures, Mistake, Task};
use super::winning::{earliest_mistakes, fewest_moves};
use crate::board::{Jump, Position};
use crate::fold::{adjust, walk};
use crate::packed::Direction::{Backward, Forward};
use crate::packed::{Pegs, Rules, with_width};
use crate::run::{Run, Stage, Work};
use crate::sieve::{Halt, Job, Keep, Level, Sets, winning_levels};

impl Job for Task<'_> {
    type Output = Figures;

    fn run<S: Sets>(&self, sets: &S) -> Result<Figures, Halt> {
        let (board, start, run) = (self.puzzle.board(), self.puzzle.start(), sets.space().run);
        let Some(levels) = winning_levels(sets, self.puzzle, &self.goals)? else {
            return Ok(Figures::default());
        };
        let share_out = with_width!(board, N => sharer::<N>(Rules::new(board, run)?));
        let (won, mut effort) = (sets.fill(&levels[0], |_| Outlook::WON)?, 0);
        let outlooks = walk(sets, &levels, Backward, won, |jumps_left, level, outlooks| {
            if jumps_left == 0 {
                return Ok(());
            }
            effort += sets.merged_size(level)?;
            adjust(sets, level, outlooks, |outlook, position| share_out(outlook, position, jumps_left))
        })?;

        let goal_pegs = levels[0].pegs();
        let wins = |position: Position| sets.find(&levels[position.len() - goal_pegs], position).is_some();
        let (mistakes, shortest) = with_width!(board, N => follow_wins::<N>(self, &wins, run))?;
        let mut mistake = None;
        if let Some((jump, positions)) = mistakes {
            let mut level = sets.level(start.len() - jump, &positions)?;
            let mut hidden_for = 0;
            while level.pegs() > goal_pegs {
                run.report(Stage::Sieving, hidden_for, self.jumps - jump);
                level = sets.step(&level, Forward, Keep::Passing(&[]))?;
                if level.is_empty() {
                    break;
                }
                hidden_for += 1;
            }
            mistake = Some(Mistake { jump, hidden_for });
        }
        let outlook = sets.find(&levels[self.jumps], start).map(|slot| *outlooks.get(slot));
        let winning_jumps = self.winning_jumps(&wins);
        Ok(Figures { outlook: outlook.unwrap_or_default(), winning_jumps, mistake, shortest, effort })
    }
}

type Mistakes = Option<(usize, Vec<Position>)>;

fn follow_wins<const N: usize>(
    task: &Task,
    wins: &dyn Fn(Position) -> bool,
    run: &Run,
) -> Work<(Mistakes, Option<Vec<Jump>>)> {
    let rules = Rules::<N>::new(task.puzzle.board(), run)?;
    let shortest = task.wants_shortest.then(|| fewest_moves(task, &rules, wins, run)).transpose()?;
    Ok((earliest_mistakes(task, &rules, wins, run)?, shortest))
}

/// Applies [`Outlook::share_out`] to the outlook of a position that is so many jumps from the goal.
type Sharer = Box<dyn Fn(&mut Outlook, Position, usize) + Sync>;

fn sharer<const N: usize>(rules: Rules<N>) -> Sharer {
    Box::new(move |outlook, position, jumps_left| {
        let (pegs, mut legal, mut plausible) = (Pegs::from(position), 0, 0);
        rules.for_each_jump(pegs, Forward, |jump| {
            legal += 1;
            plausible += usize::from(can_play(&rules, pegs ^ rules.flip(jump), FORESIGHT));
        });
        outlook.share_out(legal, plausible, jumps_left);
    })
}

/// Whether this many jumps, at least one, can be played in a row.
fn can_play<const N: usize>(rules: &Rules<N>, pegs: Pegs<N>, jumps: usize) -> bool {
    let mut can = false;
    rules.for_each_jump(pegs, Forward, |jump| {
        can = can || jumps == 1 || can_play(rules, pegs ^ rules.flip(jump), jumps - 1);
    });
    can
}
