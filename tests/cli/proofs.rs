//! Proofs that outlast their process, and that shards share.

use std::fs;

use crate::support::{Lab, column};

const SOLVE: &str = "solve -n 4 -k 8 --pool any";
const SAVED: &str = "optimum.csv.proofs/4x8-distinct-turns-any.proof";
const PARTS: &str = "4x8-distinct-turns-any.csv";
const TREE: &str = "4x8-distinct-turns-any.json";

fn number(rows: &str, name: &str) -> u64 {
    column(rows, name)[0].parse().unwrap()
}

#[test]
fn short_sittings_finish_with_the_row_and_tree_of_an_unbroken_proof() {
    let lab = Lab::new();
    let whole = lab.ok(&format!("{SOLVE} --trees whole"));
    let sitting = format!("{SOLVE} --trees trees --out optimum.csv --resume --time-limit");
    lab.ok(&format!("{sitting} 0.0001"));
    assert!(lab.path(SAVED).exists());
    let is_finished = (0..2000).any(|_| {
        assert_eq!(lab.notices(&format!("{sitting} 0.05")), "");
        lab.read("optimum.csv") == whole
    });
    assert!(is_finished && !lab.path("optimum.csv.proofs").exists());
    assert_eq!(lab.read(&format!("trees/{TREE}")), lab.read(&format!("whole/{TREE}")));
}

#[test]
fn a_killed_search_leaves_its_row_its_tree_and_its_progress() {
    let lab = Lab::new();
    let command = "solve -n 6 -k 7 --pool any --trees trees --out optimum.csv --resume";
    let mut solve = lab.spawn(command);
    let header = "n,k,variant,objective,pool,lower_bound,best,proven\n";
    lab.await_size("optimum.csv", header.len() as u64 + 1, &mut solve);
    solve.kill().unwrap();
    solve.wait().unwrap();
    let rows = lab.read("optimum.csv");
    let played = lab.ok("eval -n 6 -k 7 --breakers tree:trees/6x7-distinct-turns-any.json");
    assert!(column(&played, "total_turns")[1].parse::<u64>().unwrap() <= number(&rows, "best"));

    // The saved progress alone brings both figures back.
    lab.write("optimum.csv", header);
    fs::remove_dir_all(lab.path("trees")).unwrap();
    assert_eq!(lab.notices(&format!("{command} --time-limit 0.0001")), "");
    let resumed = lab.read("optimum.csv");
    assert!(number(&resumed, "best") <= number(&rows, "best"));
    assert!(number(&resumed, "lower_bound") >= number(&rows, "lower_bound"));
}

#[test]
fn a_damaged_or_foreign_save_is_left_aside_with_a_notice() {
    let lab = Lab::new();
    let whole = lab.ok(SOLVE);
    lab.ok("solve -n 4 -k 8 --pool allowed --time-limit 0.0001 --out other.csv");
    let foreign = fs::read(lab.path("other.csv.proofs/4x8-distinct-turns-allowed.proof")).unwrap();
    let begin = || lab.ok(&format!("{SOLVE} --out optimum.csv --force --time-limit 0.0001"));
    begin();
    let own = fs::read(lab.path(SAVED)).unwrap();
    let mut flipped = own.clone();
    flipped[own.len() / 2] ^= 1;
    for (bytes, fault) in [
        (&flipped[..], "is damaged"),
        (&own[..own.len() / 2], "is damaged"),
        (&[], "is damaged"),
        (&foreign, "is from another search"),
    ] {
        begin();
        lab.write(SAVED, bytes);
        let notices = lab.notices(&format!("{SOLVE} --out optimum.csv --resume"));
        assert!(notices.contains(fault), "{notices}");
        assert_eq!(lab.read("optimum.csv"), whole);
    }
}

#[test]
fn shards_of_one_cell_merge_into_the_unbroken_rows_and_trees() {
    for cell in ["-n 4 -k 8", "-n 4 -k 5 --repeats", "-n 2 -k 3", "-n 4 -k 7 --after '1 2 3 4:0B2W'"] {
        let lab = Lab::new();
        let whole = lab.ok(&format!("solve {cell} --trees whole"));
        for shard in 1..=3 {
            let notices =
                lab.notices(&format!("solve {cell} --trees trees --shard {shard}/3 --out {shard}.csv"));
            assert!(notices.contains(&format!("{shard}.csv.proofs")), "{notices}");
        }
        assert_eq!(lab.notices("merge 3.csv 1.csv 2.csv --out merged.csv"), "");
        assert_eq!(lab.read("merged.csv"), whole, "{cell}");
        for tree in fs::read_dir(lab.path("whole")).unwrap() {
            let name = tree.unwrap().file_name().into_string().unwrap();
            assert_eq!(lab.read(&format!("trees/{name}")), lab.read(&format!("whole/{name}")));
        }
    }
}

#[test]
fn an_open_merge_says_why_and_can_be_finished_either_way() {
    let lab = Lab::new();
    let whole = lab.ok(SOLVE);
    let round = |limit: &str| {
        for shard in 1..=2 {
            lab.ok(&format!("{SOLVE} --shard {shard}/2 --out {shard}.csv --resume {limit}"));
        }
    };
    round("--time-limit 0.0001");
    let notices = lab.notices("merge 1.csv 2.csv --out merged.csv");
    assert!(notices.contains("still open") && notices.contains("--resume"), "{notices}");
    lab.ok(&format!("{SOLVE} --out merged.csv --resume"));
    assert_eq!(lab.read("merged.csv"), whole);

    round("");
    assert_eq!(lab.ok("merge 1.csv 2.csv"), whole);

    for shard in 1..=2 {
        fs::remove_dir_all(lab.path(&format!("{shard}.csv.proofs"))).unwrap();
    }
    assert!(lab.notices("merge 1.csv 2.csv").contains("missing from 1.csv.proofs"));
}

#[test]
fn the_rows_of_the_parts_alone_carry_a_proof_to_another_machine() {
    let lab = Lab::new();
    let whole = lab.ok(&format!("{SOLVE} --trees whole"));
    for shard in 1..=2 {
        lab.ok(&format!("{SOLVE} --trees trees --shard {shard}/2 --out {shard}.csv"));
        fs::remove_file(lab.path(&format!("{shard}.csv.proofs/4x8-distinct-turns-any.proof"))).unwrap();
    }
    assert_eq!(lab.ok("merge 1.csv 2.csv"), whole);
    assert_eq!(lab.read(&format!("trees/{TREE}")), lab.read(&format!("whole/{TREE}")));

    let rows = [1, 2].map(|shard| lab.read(&format!("{shard}.csv.proofs/{PARTS}"))).concat();
    lab.ok(&format!("{SOLVE} --time-limit 0.0001 --out optimum.csv"));
    lab.write(&format!("optimum.csv.proofs/{PARTS}"), &rows);
    assert_eq!(lab.ok("merge optimum.csv"), whole);
    lab.ok("solve --out optimum.csv --resume");
    assert_eq!(lab.read("optimum.csv"), whole);
}

#[test]
fn merge_adds_up_parts_that_were_solved_by_themselves() {
    let lab = Lab::new();
    let solve = "solve -n 3 -k 7 --pool any";
    let optimum = number(&lab.ok(solve), "best");
    let header = "n,k,variant,objective,pool,lower_bound,best,proven";
    lab.write("cell.csv", format!("{header}\n3,7,distinct,turns,any,1,2000,false\n"));
    let after =
        ["0B0W", "0B2W", "0B3W", "1B0W", "1B1W", "1B2W", "2B0W"].map(|it| format!("--after '1 2 3:{it}'"));
    lab.ok(&format!("{solve} {} --out most.csv", after.join(" ")));
    lab.ok(&format!("{solve} --after '1 2 3:0B1W' --out last.csv"));
    lab.ok("solve -n 3 -k 7 --pool allowed --after '1 2 3:0B1W' --out other.csv");

    let open = lab.ok("merge cell.csv most.csv other.csv");
    assert!((2..optimum).contains(&number(&open, "lower_bound")) && number(&open, "best") == 2000, "{open}");
    let proven = lab.ok("merge cell.csv most.csv last.csv other.csv");
    assert_eq!((number(&proven, "lower_bound"), number(&proven, "best")), (optimum, optimum));
}

#[test]
fn a_shard_with_no_work_says_so() {
    let notices = Lab::new().notices("solve -n 2 -k 4 --shard 3/4");
    assert!(notices.contains("shard 3/4 has no work") && notices.contains("--out"), "{notices}");
}
