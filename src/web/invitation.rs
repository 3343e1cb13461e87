//! A page that was opened by a room's link, or at its address, goes into that room.

use std::rc::Rc;

use super::buffer::Buffer;
use super::network::WebSockets;
use super::with_arcade;
use crate::app::PartyScreen;
use crate::games::GAMES;
use crate::net::Invitation;
use crate::sim::capitalised;

#[unsafe(no_mangle)]
extern "C" fn open_invitation(url: Buffer) {
    let url = url.text();
    with_arcade(|arcade| {
        // With a link that was cut short, the room's code will do.
        let invitation = url.parse::<Invitation>().or_else(|cause| {
            arcade.warn(capitalised(cause));
            url.parse().map(|address| Invitation { address, code: None })
        });
        if let Ok(invitation) = invitation {
            arcade.show(Box::new(PartyScreen::invited(GAMES, Rc::new(WebSockets), invitation)));
        }
    });
}
