//! The conveniences of the library: standard traits, symmetries, classes, setters and serde.

use std::collections::HashSet;
use std::time::Duration;

use pegsol::{Board, CensusOptions, Error, Goal, Jump, Limit, Position, Puzzle, Run, Solution};

fn graph() -> Puzzle {
    let board =
        Board::from_graph(["p", "q", "r", "s"].map(String::from).into(), [[0, 1, 2], [2, 3, 0]]).unwrap();
    Puzzle::new(board.clone(), board.position("p q s").unwrap(), Goal::OnePeg).unwrap()
}

fn examples() -> impl Iterator<Item = Puzzle> {
    pegsol::builtins().iter().map(|builtin| builtin.example.parse().unwrap())
}

#[test]
fn a_puzzle_reads_back_from_its_text_and_can_be_a_key() {
    let read_back: HashSet<Puzzle> = examples().map(|puzzle| puzzle.to_string().parse().unwrap()).collect();
    assert_eq!(read_back, examples().collect());
    assert_eq!(read_back.len(), pegsol::builtins().len());
    let graph: Puzzle = graph().to_string().parse().unwrap();
    assert_eq!(pegsol::count(&graph, &Run::new()), Ok(1u8.into()));
    assert!("englsh".parse::<Puzzle>().unwrap_err().to_string().contains("did you mean english"));
}

#[test]
fn everyday_names_are_boards() {
    for (nickname, name) in
        [("triangle", "triangle5"), ("Cracker-Barrel", "triangle5"), ("german", "wiegleb")]
    {
        assert_eq!(Puzzle::builtin(nickname).unwrap(), Puzzle::builtin(name).unwrap());
    }
}

#[test]
fn only_jumps_that_solve_make_a_solution() {
    let cross = Puzzle::builtin("cross").unwrap();
    let found = pegsol::solve(&cross, &Run::new()).unwrap().solution().unwrap().clone();
    let jumps = found.jumps();
    assert_eq!(Solution::new(&cross, jumps), Ok(found.clone()));
    let refusal = |jumps: &[Jump]| Solution::new(&cross, jumps).unwrap_err().to_string();
    assert_eq!(refusal(&jumps[..4]), "the jumps do not leave one peg on d4");
    assert_eq!(refusal(&[jumps[0], jumps[0]]), "jump 2 cannot be played");
    let [from, over, to] = ["d2", "d5", "a4"].map(|name| cross.board().hole(name).unwrap());
    assert_eq!(refusal(&[Jump { from, over, to }]), "jump 1 cannot be played");
}

#[test]
fn canonical_positions_give_the_published_census_and_keep_their_class() {
    let english = Puzzle::builtin("english").unwrap();
    let (board, mut level) = (english.board(), HashSet::from([english.start()]));
    // OEIS A112737.
    for size in [1, 2, 8, 39, 171] {
        let next =
            |&position: &Position| board.legal_jumps(position).filter_map(move |jump| position.after(jump));
        level = level.iter().flat_map(next).map(|position| board.canonical(position)).collect();
        assert_eq!(level.len(), size);
        assert!(level.iter().all(|&position| board.class(position) == board.class(english.start())));
    }
    let pairs =
        board.holes().flat_map(|hole| board.holes().map(move |other| Position::from(hole) ^ other.into()));
    assert_eq!(pairs.map(|position| board.class(position)).collect::<HashSet<_>>().len(), 16);
    assert_eq!((board.symmetries().len(), english.vacate("d1").unwrap().symmetries().len()), (8, 2));
    assert_eq!(Position::from_iter(english.start()), english.start());
}

#[test]
fn a_limit_leaves_what_is_known() {
    let triangle = Puzzle::builtin("triangle5").unwrap().vacate("b3").unwrap();
    for (most, found) in [(0, 0), (7, 7), (usize::MAX, 1550)] {
        let listed = pegsol::solutions(&triangle, most, &Run::new()).unwrap().complete().unwrap();
        assert_eq!(HashSet::<Solution>::from_iter(listed).len(), found);
    }
    let english = Puzzle::builtin("english").unwrap();
    let cramped = Run::new().memory_limit(4 << 20).time_limit(Duration::from_secs(600));
    let some = pegsol::solutions(&english, usize::MAX, &cramped).unwrap();
    assert!(!some.known.is_empty());
    assert_eq!(some.complete(), Err(Error::Stopped(Limit::Memory)));
}

#[test]
fn setters_chain() {
    let options = CensusOptions::default().winning(false).merge_symmetric(true);
    assert_eq!((options.reachable, options.winning, options.merge_symmetric), (true, false, true));
    assert_eq!(pegsol::format::ReadOptions::default().peg("x").peg.as_deref(), Some("x"));
}

#[cfg(feature = "serde")]
#[test]
fn serde_reads_back_what_it_writes_and_checks_the_rest() {
    use serde_json::{from_value, json, to_value};
    for puzzle in examples().chain([graph()]) {
        assert_eq!(from_value::<Puzzle>(to_value(&puzzle).unwrap()).unwrap(), puzzle);
    }
    let row = to_value("oo.".parse::<Puzzle>().unwrap()).unwrap();
    assert_eq!((&row["start"], &row["goal"]), (&json!([0, 1]), &json!("one_peg")));
    for (path, wrong, cause) in [
        ("/start/0", json!(3), "another board"),
        ("/start/0", json!(1024), "no board has"),
        ("/board/grid/cells/0/column", json!(5), "reading order"),
    ] {
        let mut damaged = row.clone();
        *damaged.pointer_mut(path).unwrap() = wrong;
        assert!(from_value::<Puzzle>(damaged).unwrap_err().to_string().contains(cause), "{path}");
    }
}

#[test]
fn a_dense_board_is_sieved_where_its_whole_levels_do_not_fit() {
    let puzzle = Puzzle::builtin_on("5x5", pegsol::Lattice::Diagonal).unwrap().vacate("a1").unwrap();
    let (puzzle, roomy) = (puzzle.finish("any").unwrap(), Run::new().threads(2));
    let solutions = pegsol::count(&puzzle, &roomy).unwrap();
    let cramped = Run::new().threads(2).memory_limit(roomy.stats().peak_memory / 10 * 9);
    assert_eq!(pegsol::count(&puzzle, &cramped).unwrap(), solutions);
    assert!(solutions > 0u8.into() && cramped.stats().positions != roomy.stats().positions);
}
