//! The screen that a cabinet opens: a tile for each mode, with the selected mode's options.

use std::sync::Arc;

use super::game_browser::GameBrowser;
use super::scores::Scores;
use super::top_ten::shown;
use super::{Catalogue, GameInfo, View, names, seed};
use crate::gfx::{Canvas, Hue};
use crate::input::Event;
use crate::session::{Game, Wording};
use crate::store::{Collection, StoredGame};
use crate::ui::{self, Context, Flow, Icon, Row, Screen, Tile, TileButton, TileMenu, TouchLayout};

const CONTINUE: &str = "Continue";

/// The options that end every mode's list: a name for each person, and the seed.
pub(crate) fn shared_rows<V: View>(people: usize, cx: &Context) -> Vec<Row> {
    let seed = V::Rules::IS_SEEDED.then(|| seed::row(V::HUE, cx).behind_more());
    let names = names::rows(people, V::HUE, cx);
    names.map(|row| if people > 1 { row.behind_more() } else { row }).chain(seed).collect()
}

/// A tile's badge for the best result in a score table. Empty if there is none.
pub(crate) fn best_badge<G: Game>(table: Option<String>, cx: &Context) -> String {
    let best = table.and_then(|table| cx.archive.best(G::NAME, &table));
    best.map(|best| format!("★ {}", shown(best.score()))).unwrap_or_default()
}

pub(super) struct Setup {
    games: Catalogue,
    game: &'static GameInfo,
    menu: TileMenu,
    /// The newest first, with those of the game's race.
    saves: Vec<Arc<StoredGame>>,
    /// When the newest save that the cursor has had its chance to go to was played.
    offered: Option<i64>,
    /// Once the player has moved, news of the library must not move the cursor.
    has_had_input: bool,
}

impl Setup {
    /// The screen of the cabinet that `game` is played on.
    pub(super) fn new(games: Catalogue, game: &'static GameInfo) -> Self {
        let game = games.cabinet_of(game);
        let buttons: Vec<TileButton> = vec![
            ("How to play", Box::new(|_| Flow::Lessons(game.key))),
            ("Scores", Box::new(move |cx| Flow::push(Scores::new(games, Some(game), cx)))),
            ("Options", Box::new(|_| Flow::Options(Some(game.key)))),
        ];
        Self {
            games,
            game,
            menu: TileMenu::new(game.hue, buttons),
            saves: Vec::new(),
            offered: None,
            has_had_input: false,
        }
    }

    fn continue_tile(&self, cx: &Context) -> Option<Tile> {
        let StoredGame { card, id, .. } = StoredGame::clone(self.saves.first()?);
        let (games, game, count) = (self.games, self.game, self.saves.len());
        let Wording { noun, saves, .. } = game.wording;
        let list = move |_: &Context| {
            let open = move |_: &mut Context| {
                Flow::push(GameBrowser::new(games, Collection::Saves, Some(game)))
            };
            let row = Row::button(saves, format!("Every {noun} that you left unfinished."), open);
            vec![row.noted(count.to_string())]
        };
        let when = cx.date(card.when);
        let help = format!(
            "{}, {}. Saved {when:#}. It is kept if you start a new {noun}.",
            card.title, card.detail
        );
        let picture = |canvas: &mut Canvas, area, clock| {
            Icon::DISK.draw_scene(canvas, area, Hue::Blue, clock)
        };
        let tile = Tile::new(CONTINUE, card.title, picture).badge(card.detail).help(help);
        Some(tile.opens(CONTINUE, move |_| Flow::Continue(id.clone())).options(list))
    }

    fn refresh(&mut self, cx: &Context) {
        let tiles = self.continue_tile(cx).into_iter().chain((self.game.menu.tiles)(cx));
        self.menu.set_tiles(tiles.collect(), cx);
    }
}

impl Screen for Setup {
    fn name(&self) -> &'static str {
        "lobby"
    }

    fn is_setup(&self) -> bool {
        true
    }

    fn enter(&mut self, cx: &mut Context) {
        self.has_had_input = false;
        cx.scan_library();
        self.library_changed(cx);
    }

    fn library_changed(&mut self, cx: &mut Context) {
        let (games, game) = (self.games, self.game);
        self.saves = cx.archive.list(Collection::Saves);
        self.saves.retain(|stored| games.is_on_cabinet(&stored.card, game));
        self.refresh(cx);
        if self.has_had_input || !cx.archive.is_complete() {
            return;
        }
        // Continue is selected if the last game played is unfinished, and not for an older save.
        let newest = self.saves.first().map(|stored| stored.card.when);
        if let Some(when) = newest.filter(|_| newest != self.offered)
            && cx.archive.replays(|it| it.when > when && games.is_on_cabinet(it, game)).is_empty()
        {
            self.menu.select(CONTINUE, cx);
        }
        self.offered = newest;
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        self.has_had_input |=
            cx.nav(event).is_some() || matches!(event, Event::Mouse(it) if it.is_click());
        self.menu.input(event, cx).inspect(|_| self.refresh(cx)).unwrap_or(Flow::Stay)
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.fixed_seed = None;
    }

    fn is_still(&self, cx: &Context) -> bool {
        cx.reduces_motion()
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        self.menu.touch_layout()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, self.game.title, self.game.hue);
        self.menu.draw(canvas, cx);
    }
}
