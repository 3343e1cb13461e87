//! The files of a home in which many games have been played.

const SPRINT: &str = include_str!("../data/coach/sprint-played.txt");
/// Midnight on 1 January 2020.
const FIRST_GAME: usize = 1_577_836_800_000;

/// The time of Sprint number `number`, in ticks. They are all slower than the frozen one.
pub fn time_of(number: usize) -> usize {
    3000 + number * 7919 % 4001
}

fn score_of(number: usize) -> String {
    let (ticks, name) = (time_of(number), ["Ann", "Bo", "Cy"][number % 3]);
    format!(r#"{{"table":"Sprint","measure":"time","value":{ticks},"name":"{name}","seat":0}}"#)
}

fn when(number: usize) -> usize {
    FIRST_GAME + number * 600_000
}

/// A Sprint with a card and the first few moves. Its seed is its number.
pub fn game(number: usize, has_score: bool) -> String {
    let score = if has_score { score_of(number) } else { String::new() };
    let (when, ticks) = (when(number), time_of(number));
    let moves: Vec<&str> = SPRINT.lines().skip(4).take(60).collect();
    format!(
        "blockparty record 2\n# card 1 {{\"game\":\"tetris\",\"title\":\"Sprint\",\
        \"detail\":\"game {number}\",\"when\":{when},\"ticks\":{ticks},\"scores\":[{score}],\
        \"origin\":{{\"seats\":[0]}}}}\ngame tetris\nseed {number}\n{}\n",
        moves.join("\n")
    )
}

fn result(number: usize) -> String {
    let split = |part: usize| format!(r#"["{} rows",{}]"#, 10 * part, time_of(number) * part / 4);
    let (when, score, marks) = (when(number), score_of(number), [1, 2, 3, 4].map(split).join(","));
    format!(
        "{{\"game\":\"tetris\",\"when\":{when},\"score\":{score},\
        \"splits\":{{\"measure\":\"time\",\"marks\":[{marks}]}}}}\n"
    )
}

/// The path and text of `count` replays and their results, with a save and a solved day for every
/// twenty of them.
pub fn files(count: usize) -> impl Iterator<Item = (String, String)> {
    let replays = (0..count).map(|it| (format!("replays/tetris-{it:05}.txt"), game(it, true)));
    let saves = (0..count / 20).map(|it| (format!("saves/save-{it:05}.txt"), game(it, false)));
    let days = jiff::civil::date(1967, 1, 1).series(jiff::Span::new().days(1)).take(count / 20);
    let days =
        days.map(|day| (format!("dailies/{day}.txt"), "blockparty daily 1\nticks 900\n".into()));
    let history = format!("blockparty history 1\n{}", String::from_iter((0..count).map(result)));
    replays.chain(saves).chain(days).chain([("progress/history.txt".to_owned(), history)])
}
