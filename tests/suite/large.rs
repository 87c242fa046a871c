//! Work folders and several processes, through the command: whatever happens, never a wrong number.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pegsol::large::{Notice, Workspace};
use pegsol::{Puzzle, Run};
use tempfile::{TempDir, tempdir};

use crate::common::command::{Ran, command, finish, pegsol_in, piped, wait};
use crate::common::loopback::free_addresses;
use crate::common::puzzles::Dice;

/// Butenuth's count. The version 1 folder holds a part of this job.
const JOB: &str = "count triangle6 --vacate b3 --json --work-dir work";
const SOLUTIONS: &str = "29235690234";
/// A job that lasts long enough to be interrupted, and Butler's count.
const LONGER_JOB: &str = "count english --json --work-dir work --threads 1";
const LONGER_SOLUTIONS: &str = "40861647040079968";

fn assert_counts(ran: &Ran, solutions: &str) {
    assert_eq!((ran.code, ran.json()["solutions"].as_str()), (0, Some(solutions)), "{ran:?}");
}

fn assert_fails(ran: &Ran, code: i32, cause: &str) {
    assert!(ran.code == code && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    assert!(!ran.err.contains("panicked"), "{ran:?}");
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

fn has_level(folder: &Path, stem: &str) -> bool {
    files(folder).iter().any(|file| file.file_name().unwrap().to_string_lossy().starts_with(stem))
}

/// Copies the files of a stored `sample`, without its folders.
fn copy_sample(sample: &str, copy: &Path) {
    fs::create_dir_all(copy).unwrap();
    for file in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(sample)) {
        fs::copy(&file, copy.join(file.file_name().unwrap())).unwrap();
    }
}

/// A folder with a copy of the version 1 work folder in `work`.
fn released_folder() -> TempDir {
    let home = tempdir().unwrap();
    for part in ["", "process-0-of-2", "process-1-of-2"] {
        copy_sample(&format!("work-1/{part}"), &home.path().join("work").join(part));
    }
    home
}

fn start(home: &TempDir, arguments: &str) -> Child {
    command(arguments).current_dir(home).spawn().unwrap()
}

fn await_level(child: &mut Child, folder: &Path, stem: &str) {
    while !has_level(folder, stem) {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before {stem}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Starts a process for each of `jobs`.
fn start_team(home: &TempDir, jobs: &[&str]) -> Vec<Child> {
    fs::write(home.path().join("hosts"), free_addresses(jobs.len()).join("\n")).unwrap();
    let process = |(process, job)| start(home, &format!("{job} --hosts hosts --process {process}"));
    jobs.iter().enumerate().map(process).collect()
}

#[test]
fn a_version_1_folder_is_resumed_and_not_made_again() {
    let (home, puzzle) = (released_folder(), Puzzle::builtin("triangle6").unwrap().vacate("b3").unwrap());
    let resume = |hosts: &[String], process| {
        let notices = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&notices);
        let workspace = Workspace::new().folder(home.path().join("work")).hosts(hosts.to_vec(), process);
        let workspace = workspace.on_notice(move |notice| heard.lock().unwrap().push(notice.clone()));
        assert_eq!(workspace.count(&puzzle, &Run::new()).unwrap().to_string(), SOLUTIONS);
        let mut notices = notices.lock().unwrap();
        notices.retain(|notice| !matches!(notice, Notice::Waiting(_)));
        let made = notices[1..].iter().map(|notice| match notice {
            Notice::Saved { level, .. } => level.as_str(),
            _ => panic!("{notices:?}"),
        });
        // The folder has the ways in as far as 17 pegs, the winning levels down to 9, and the sieve from the goal.
        let is_there = |level: &str| {
            level.starts_with("from") || ["ways-in-17", "winning-09", "winning-16"].contains(&level)
        };
        assert!(
            notices[0] == Notice::Resumed && made.clone().count() > 0 && !made.clone().any(is_there),
            "{notices:?}"
        );
    };
    resume(&[], 0);
    let hosts = free_addresses(2);
    std::thread::scope(|scope| {
        scope.spawn(|| resume(&hosts, 0));
        resume(&hosts, 1);
    });
}

/// Its middle level has all its ways, where a count now takes only half of the jumps across the mirror.
#[test]
fn the_last_levels_of_a_version_1_folder_with_a_mirror_are_joined_as_they_are() {
    let home = tempdir().unwrap();
    copy_sample("work-1-mirror", home.path());
    let puzzle = Puzzle::builtin("triangle5").unwrap().vacate("a1").unwrap().finish("a1").unwrap();
    let workspace =
        Workspace::new().folder(home.path()).on_notice(|notice| assert_eq!(*notice, Notice::Resumed));
    assert_eq!(workspace.count(&puzzle, &Run::new()).unwrap(), 6816u32.into());
}

#[test]
fn a_hundred_kills_never_change_the_answer() {
    let jobs = [
        (format!("{JOB} --tile-holes 3"), "solutions", SOLUTIONS),
        ("count triangle6 --finish complement --json --work-dir work".into(), "solutions", ""),
        ("census triangle6 --json --work-dir work".into(), "levels", ""),
    ];
    let (mut dice, mut kills, mut resumed) = (Dice(8), 0, 0);
    for (job, field, published) in jobs.iter().cycle() {
        let (home, other, started) = (tempdir().unwrap(), tempdir().unwrap(), Instant::now());
        let whole = pegsol_in(&other, job).json();
        let duration = started.elapsed();
        assert_eq!(whole, pegsol_in(&home, job.split(" --work-dir").next().unwrap()).json());
        assert!(published.is_empty() || whole[field] == *published);
        // Ever later kills, so that even a level that outlasts the early ones gets done.
        let ran = (0..).find_map(|round| {
            let mut child = start(&home, job);
            std::thread::sleep(duration * dice.below(200 + 10 * round) as u32 / 1000);
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            let err = String::from_utf8_lossy(&output.stderr);
            assert!(!err.contains("damaged") && !err.contains("error"), "{err}");
            resumed += usize::from(err.contains("Resuming"));
            kills += usize::from(!output.status.success());
            output.status.success().then_some(output.stdout)
        });
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&ran.unwrap()).unwrap(), whole, "{job}");
        assert!(files(&home.path().join("work")).len() <= 4, "{job} leaves levels behind");
        if kills >= 100 && resumed >= 30 && *field == "levels" {
            break;
        }
    }
}

#[test]
fn a_damaged_file_is_made_again_or_refused() {
    let (mut dice, mut noticed) = (Dice(1), 0);
    let count = files(&released_folder().path().join("work")).len();
    for (file, way) in (0..count).flat_map(|file| (0..3).map(move |way| (file, way))) {
        let home = released_folder();
        let file = &files(&home.path().join("work"))[file];
        let mut bytes = fs::read(file).unwrap();
        let length = bytes.len();
        match way {
            _ if length == 0 => continue,
            0 => bytes.truncate(dice.below(length - 1)),
            1 => bytes[dice.below(length)] ^= 1 << dice.below(8),
            // In the trailer, which has the lengths of the rest.
            _ => bytes[length - 2 - dice.below(23)] ^= 1 << dice.below(8),
        }
        fs::write(file, &bytes).unwrap();
        let ran = pegsol_in(&home, JOB);
        if file.ends_with("pegsol-work.txt") {
            assert_fails(&ran, 2, "the work folder work has");
            assert_eq!(fs::read(file).unwrap(), bytes);
            fs::remove_file(file).unwrap();
            assert_counts(&pegsol_in(&home, JOB), SOLUTIONS);
        } else {
            assert_counts(&ran, SOLUTIONS);
            noticed +=
                usize::from(ran.err.contains(&format!("{} is damaged", file.file_name().unwrap().display())));
        }
    }
    // A few of the files are no longer needed.
    assert!(noticed >= 2 * count, "{noticed} of {count}");
}

#[test]
fn a_sound_file_under_another_name_is_not_believed() {
    let home = released_folder();
    let mut levels = files(&home.path().join("work"));
    levels.retain(|file| file.to_string_lossy().contains("winning-1"));
    fs::copy(&levels[3], &levels[4]).unwrap();
    let ran = pegsol_in(&home, JOB);
    assert_counts(&ran, SOLUTIONS);
    assert!(ran.err.contains("is damaged"), "{ran:?}");
}

#[test]
fn a_full_disk_stops_the_job_and_more_room_lets_it_go_on() {
    let home = tempdir().unwrap();
    let stops = |ran: Ran| {
        assert!(
            ran.code == 3 && ran.json()["limit"] == "disk" && ran.json()["solutions"].is_null(),
            "{ran:?}"
        );
        assert!(!has_level(&home.path().join("work"), "unfinished"));
    };
    stops(pegsol_in(&home, &format!("{JOB} --disk-limit 30K")));
    if cfg!(unix) {
        // The system itself refuses the write, as it does on a full disk.
        let program = command("").get_program().to_owned();
        let script = format!("trap '' XFSZ; ulimit -f 32; exec \"$0\" {JOB}");
        stops(finish(
            piped(std::process::Command::new("sh").args(["-c", &script]).arg(program).current_dir(&home)),
            b"",
        ));
    }
    let ran = pegsol_in(&home, JOB);
    assert_counts(&ran, SOLUTIONS);
    assert!(ran.err.contains("Resuming"));
}

#[test]
fn a_hopeless_job_is_warned_of_long_before_the_disk_is_full() {
    let folder = tempdir().unwrap();
    let run = Arc::new(Run::new().time_limit(Duration::from_secs(120)));
    let handle = Arc::clone(&run);
    let workspace = Workspace::new().folder(folder.path()).disk_limit(1 << 30).on_notice(move |notice| {
        if matches!(notice, Notice::UnlikelyToFit { .. }) {
            handle.cancel();
        }
    });
    let stopped = workspace.count(&Puzzle::builtin("7x8").unwrap(), &run);
    assert_eq!(stopped, Err(pegsol::Error::Stopped(pegsol::Limit::Cancelled)));
    assert!(run.stats().peak_disk < 16 << 20, "{run:?}");
}

#[test]
fn a_job_that_outgrows_its_memory_finishes_on_disk_and_without_a_warning() {
    let (english, limited) = (Puzzle::builtin("english").unwrap(), || Run::new().memory_limit(4 << 20));
    assert_eq!(pegsol::count(&english, &limited()), Err(pegsol::Error::Stopped(pegsol::Limit::Memory)));
    let workspace = Workspace::new().disk_limit(64 << 20);
    let workspace =
        workspace.on_notice(|notice| assert!(matches!(notice, Notice::Saved { .. }), "{notice:?}"));
    assert_eq!(workspace.count(&english, &limited()).unwrap().to_string(), LONGER_SOLUTIONS);
}

#[test]
fn the_folder_of_another_puzzle_or_a_later_format_is_refused_and_left_as_it_is() {
    let home = released_folder();
    let work = home.path().join("work");
    let contents =
        || files(&work).into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect::<Vec<_>>();
    let before = contents();
    for other in ["count triangle6", "census triangle6 --vacate b3 --finish b3", "count english"] {
        let ran = pegsol_in(&home, &format!("{other} --work-dir work"));
        assert_fails(&ran, 2, "belongs to another puzzle (");
        assert!(ran.err.contains("b3 vacant"), "{ran:?}");
    }
    assert!(contents() == before);
    let label = work.join("pegsol-work.txt");
    fs::write(&label, fs::read_to_string(&label).unwrap().replace("format 1", "format 2")).unwrap();
    assert_fails(&pegsol_in(&home, JOB), 2, "has format 2");
}

#[test]
fn files_that_it_did_not_write_are_left_alone() {
    let home = tempdir().unwrap();
    let work = home.path().join("work");
    fs::create_dir(&work).unwrap();
    let names =
        ["notes", "notes.txt", "unfinished", "winning-10", "winning-10.pegsol", "winning-10.00000000.pegsol"];
    names.iter().for_each(|name| fs::write(work.join(name), name).unwrap());
    assert_counts(&pegsol_in(&home, JOB), SOLUTIONS);
    names.iter().for_each(|name| assert_eq!(fs::read_to_string(work.join(name)).unwrap(), *name));
}

#[test]
fn a_second_run_in_one_folder_is_refused() {
    let home = tempdir().unwrap();
    let job = "count wiegleb --work-dir work --threads 1 --time-limit 120";
    let mut first = start(&home, job);
    await_level(&mut first, &home.path().join("work"), "from-start");
    let second = pegsol_in(&home, job);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_fails(&second, 2, "is in use by another run");
}

#[test]
fn three_processes_stop_when_one_is_killed_and_then_resume() {
    let home = tempdir().unwrap();
    let mut team = start_team(&home, &[LONGER_JOB; 3]);
    let mut victim = team.remove(1);
    await_level(&mut victim, &home.path().join("work/process-1-of-3"), "from-start-24");
    victim.kill().unwrap();
    victim.wait().unwrap();
    team.into_iter().for_each(|process| assert_fails(&wait(process), 3, "process 1 (127.0.0.1:"));

    for process in start_team(&home, &[&format!("{LONGER_JOB} --stats")[..]; 3]) {
        let ran = wait(process);
        assert_counts(&ran, LONGER_SOLUTIONS);
        assert!(
            ran.err.contains("Resuming") && ran.json()["stats"]["sent_bytes"].as_u64() > Some(0),
            "{ran:?}"
        );
    }
}

#[test]
fn a_process_that_stops_tells_the_others_why() {
    let home = tempdir().unwrap();
    let ran: Vec<Ran> =
        start_team(&home, &[JOB, &format!("{JOB} --disk-limit 20K")]).into_iter().map(wait).collect();
    assert_fails(&ran[0], 3, "has stopped: there is no more room on disk");
    assert_eq!((ran[1].code, &ran[1].json()["limit"]), (3, &"disk".into()));

    let home = released_folder();
    let mut levels = files(&home.path().join("work/process-1-of-2"));
    levels.retain(|file| file.to_string_lossy().contains("winning-12"));
    fs::write(&levels[0], "").unwrap();
    start_team(&home, &[JOB; 2])
        .into_iter()
        .for_each(|process| assert_fails(&wait(process), 3, "was damaged"));
    start_team(&home, &[JOB; 2]).into_iter().for_each(|process| assert_counts(&wait(process), SOLUTIONS));
}

#[test]
fn processes_with_different_jobs_refuse_each_other() {
    let (count, census) = ("count triangle5 --json", "census triangle5 --json");
    for (jobs, cause) in
        [([count, count, "count triangle6"], "has another puzzle"), ([census, count, count], "was asked for")]
    {
        let home = tempdir().unwrap();
        start_team(&home, &jobs).into_iter().for_each(|process| assert_fails(&wait(process), 2, cause));
    }
}

#[test]
fn two_drawings_of_one_puzzle_with_different_symmetries_refuse_each_other() {
    let home = tempdir().unwrap();
    for (name, lone_hole, row) in [("centred", "c6", "__o"), ("aside", "a6", "o")] {
        let text = format!("finish: c3,{lone_hole}\n\nooooo\noo.oo\nooooo\nooooo\n_____\n{row}\n");
        fs::write(home.path().join(name), text).unwrap();
    }
    let team = start_team(&home, &["count centred --tile-holes 2", "count aside --tile-holes 2"]);
    team.into_iter().for_each(|process| assert_fails(&wait(process), 2, "different tiles"));
}

#[test]
fn the_others_hear_at_once_of_a_folder_that_is_refused() {
    let home = released_folder();
    let jobs = ["count triangle5 --work-dir work", "count triangle5 --work-dir fresh"];
    for (process, code) in start_team(&home, &jobs).into_iter().zip([2, 3]) {
        assert_fails(&wait(process), code, "belongs to another puzzle");
    }
}

#[test]
fn a_census_leaves_the_levels_of_an_unfinished_count() {
    let (home, census) = (tempdir().unwrap(), JOB.replace("count", "census"));
    let first = pegsol_in(&home, &census);
    assert_eq!(pegsol_in(&home, &format!("{JOB} --disk-limit 60K")).code, 3);
    let before = files(&home.path().join("work"));
    assert_eq!(pegsol_in(&home, &census).json(), first.json());
    assert!(before.len() > 10 && files(&home.path().join("work")) == before);
    assert_counts(&pegsol_in(&home, JOB), SOLUTIONS);
    assert!(!has_level(&home.path().join("work"), "winning"));
}

#[test]
fn a_process_of_another_version_is_refused_and_a_stranger_ignored() {
    use std::io::Write;
    let (home, hosts) = (tempdir().unwrap(), free_addresses(2));
    fs::write(home.path().join("hosts"), hosts.join("\n")).unwrap();
    let process = start(&home, "count triangle5 --hosts hosts --process 0 --time-limit 120");
    let callers = ["GET / HTTP/1.1\r\n", "{\"pegsol\":\"99.0.0\",\"process\":1}\n"].map(|line| {
        let mut socket = (0..12_000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            std::net::TcpStream::connect(&hosts[0]).ok()
        });
        socket.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        socket
    });
    assert_fails(&wait(process), 2, "runs pegsol 99.0.0");
    drop(callers);
}

#[test]
fn bad_options_are_explained() {
    let home = tempdir().unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for (name, text) in [
        ("two", "127.0.0.1:1\n127.0.0.1:2\n".into()),
        ("portless", "127.0.0.1:1\n127.0.0.1\n".into()),
        ("twice", "127.0.0.1:1\n127.0.0.1:1\n".into()),
        ("empty", "# none\n".into()),
        ("taken", format!("{}\n127.0.0.1:2\n", taken.local_addr().unwrap())),
    ] {
        fs::write(home.path().join(name), text).unwrap();
    }
    for (arguments, cause) in [
        ("triangle5 --hosts two", "--process"),
        ("triangle5 --process 0", "--hosts"),
        ("triangle5 --disk-limit 1G", "--work-dir"),
        ("triangle5 --hosts two --process 2", "numbered from 0 to 1"),
        ("triangle5 --hosts portless --process 0", "portless: line 2, column 1"),
        ("triangle5 --hosts twice --process 0", "listed twice"),
        ("triangle5 --hosts empty --process 0", "no address"),
        ("triangle5 --hosts taken --process 0", "cannot listen"),
        ("triangle5 --work-dir two", "is a file"),
        ("triangle5 --work-dir work --method memo", "leave out --method"),
        ("triangle5 triangle6 --work-dir work", "single puzzle"),
        ("10x10 --work-dir work", "does not fit the tiles"),
    ] {
        assert_fails(&pegsol_in(&home, &format!("count {arguments}")), 2, cause);
    }
    assert!(!home.path().join("work").exists());
}

#[test]
fn a_list_of_hosts_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}alpha:1\r\n[::1]:2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = "\u{feff}# ours\r\n\r\n  Alpha : 1\u{a0} # the first\r\n\t[::1]:2";
    for bytes in [&utf16, typed.as_bytes()] {
        assert_eq!(pegsol::format::read_hosts(bytes).unwrap(), ["alpha:1", "[::1]:2"]);
    }
}

#[test]
fn a_hint_and_the_fewest_moves_are_the_same_with_a_work_folder() {
    let home = tempfile::tempdir().unwrap();
    for (job, field) in [("hint", "options"), ("hint --counts", "options"), ("shortest", "length")] {
        let [plain, on_disk] = ["", " --work-dir work"]
            .map(|folder| pegsol_in(&home, &format!("{job} triangle5 --json{folder}")).json());
        assert!(!plain[field].is_null());
        assert_eq!(plain[field], on_disk[field], "{job}");
        assert_eq!(pegsol_in(&home, &format!("{job} cross plus --work-dir work")).code, 2, "{job}");
    }
    assert!(home.path().join("work/pegsol-work.txt").exists());
}
