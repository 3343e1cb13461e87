//! A game in words and figures: for the lists, the result screen and the score tables.

use crate::rules::twenty48::{
    self, Block, EndReason, Game, Merge, Options, Player, Players, Start, WrongMove,
};
use crate::session::{Chart, Outcome, Summary, Verdict, name_of};
use crate::sim::{Clock, Config, Counted, Grouped, Rules, Seat, Timeline, capitalised};
use crate::store::{Archive, Measure, Score};

/// Everything that changes the difficulty. It names the score table, so it must stay as it is.
fn mode(options: &Options) -> String {
    let who = match options.players {
        Players::Solo => "Solo".to_owned(),
        Players::Two => "Duel".to_owned(),
        Players::Cpu(level) => format!("{} CPU", capitalised(level.name())),
    };
    let size = options.start.size();
    let chain = if options.merge == Merge::Chain { " chain" } else { "" };
    let forfeit = if options.wrong_move == WrongMove::Forfeit { " forfeit" } else { "" };
    let goal = options.goal.map(|it| format!(" to {}", Grouped(it.get().into())));
    let turns = options.turns.map(|it| format!(" in {}", Counted(it.get().into(), "turn")));
    let limits: String = goal.into_iter().chain(turns).collect();
    format!("{who} {}×{}{chain}{forfeit}{limits}", size.rows(), size.cols())
}

/// A position that was set up by hand competes with nothing.
pub(super) fn table(options: &Options) -> Option<String> {
    matches!(options.start, Start::Fresh(_)).then(|| mode(options))
}

/// In points, or in moves if the game has a goal.
pub(crate) fn best_solo_score(options: &Options, archive: &Archive) -> Option<u64> {
    let table = table(options).filter(|_| options.players == Players::Solo)?;
    archive.best(Game::NAME, &table).map(|best| best.score().value)
}

pub(super) fn summary(game: &Game) -> Summary {
    let detail = match game.players() {
        [first, second] => format!("{} to {}", Grouped(first.score()), Grouped(second.score())),
        players => Counted(players[0].score(), "point").to_string(),
    };
    Summary { title: mode(game.options()), detail }
}

/// Whether a solo game went as well as it could: to its goal, or with no goal to 2048.
pub(crate) fn is_solo_win(game: &Game) -> bool {
    game.points_needed(Seat(0)).map_or(game.reached_goal(), |points| points == 0)
}

pub(crate) fn takes_match(game: &Game) -> bool {
    let options = game.options();
    options.is_match() && game.outcome().is_some_and(|it| options.next_game(it).is_none())
}

fn verdict(timeline: &Timeline<Game>, ending: twenty48::Outcome) -> (Verdict, String) {
    let (game, options) = (timeline.state(), timeline.config());
    match (ending.winner(), ending) {
        (Some(seat), _) => {
            let by_cpu = options.players.cpu_at(seat).is_some();
            let prize = if takes_match(game) { " the match" } else { "" };
            let verdict = if by_cpu { Verdict::Lost } else { Verdict::Won };
            (verdict, format!("{} wins{prize}", name_of(timeline, seat)))
        }
        (_, twenty48::Outcome::Draw) => (Verdict::Drawn, "A draw".to_owned()),
        (_, twenty48::Outcome::Forfeit { .. }) => (Verdict::Lost, "Wrong move".to_owned()),
        _ if game.end_reason() == Some(EndReason::Goal) => {
            (Verdict::Won, "Goal reached!".to_owned())
        }
        _ if is_solo_win(game) => (Verdict::Won, "You made 2048!".to_owned()),
        _ if game.end_reason() == Some(EndReason::Turns) => {
            let verdict = if options.goal.is_some() { Verdict::Lost } else { Verdict::Drawn };
            (verdict, "No turn left".to_owned())
        }
        (_, twenty48::Outcome::Resigned { .. }) => (Verdict::Lost, "Resigned".to_owned()),
        _ => (Verdict::Lost, "No move left".to_owned()),
    }
}

pub(super) fn outcome(timeline: &Timeline<Game>) -> Outcome {
    let (game, options) = (timeline.state(), timeline.config());
    let ending = game.outcome().unwrap_or(twenty48::Outcome::Finished);
    let (verdict, headline) = verdict(timeline, ending);
    let players = || (0..).map(Seat).zip(game.players());
    let label = |seat: Seat| match options.players {
        Players::Solo => "Score".to_owned(),
        _ => name_of(timeline, seat).to_string(),
    };
    let mut facts: Vec<(String, String)> = players()
        .map(|(seat, player)| (label(seat), Grouped(player.score()).to_string()))
        .collect();
    let mut note = |label: &str, value: String| facts.push((label.to_owned(), value));
    if let twenty48::Outcome::Forfeit { loser, winner: Some(_) } = ending {
        note("Wrong move by", label(loser));
    }
    if let twenty48::Outcome::Resigned { loser, winner: Some(_) } = ending {
        note("Resigned", label(loser));
    }
    if let Some(goal) = options.goal {
        note("Goal", Grouped(goal.get().into()).to_string());
    }
    if options.is_match() {
        let [first, second] =
            [Seat(0), Seat(1)].map(|it| options.series.after(ending.winner()).wins(it));
        note(&format!("Best of {}", options.series.length()), format!("{first} to {second}"));
    }
    note("Largest tile", Grouped(game.board().largest().map_or(0, Block::value)).to_string());
    note("Moves", Grouped(game.moves().into()).to_string());
    note("Time", Clock(timeline.now()).to_string());

    // Of two people, the loser gets no place in the table.
    let is_ranked = |seat: Seat| match options.players {
        Players::Two => ending.winner().is_none_or(|winner| winner == seat),
        _ => seat == Seat(0),
    };
    let score = |(seat, player): (Seat, &Player)| {
        // All who reach a goal have about the same points, so the quickest is the best.
        let (measure, value) = match game.points_needed(seat) {
            None => (Measure::Points, player.score()),
            Some(0) => (Measure::Moves, game.moves().div_ceil(options.seats().into()).into()),
            Some(_) => return None,
        };
        Some(Score::new(table(options).filter(|_| value > 0)?, measure, value, seat))
    };
    let scores = players().filter(|&(seat, _)| is_ranked(seat)).filter_map(score);
    Outcome { verdict, headline, facts, chart: chart(timeline), scores: scores.collect() }
}

/// The score, or the first player's lead, move by move.
fn chart(timeline: &Timeline<Game>) -> Option<Chart> {
    let (mut game, mut events) = (Game::start(timeline.config(), timeline.seed()), Vec::new());
    let mut values = vec![0.0];
    for entry in timeline.entries() {
        events.clear();
        game.apply(entry.seat, &entry.command, &mut events).ok()?;
        let score = |seat: usize| game.players().get(seat).map_or(0.0, |it| it.score() as f32);
        values.push(score(0) - score(1));
    }
    let is_solo = game.players().len() == 1;
    let title =
        if is_solo { "Score".to_owned() } else { format!("{}'s lead", name_of(timeline, Seat(0))) };
    (values.len() > 2).then_some(Chart { title, values, has_scale: true })
}
